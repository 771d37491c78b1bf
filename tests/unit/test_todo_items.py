import pytest

from cardgames.exercise import Poker
from cardgames.workspace import Workspace
from kata.coach import todo
from kata.project.settings import Settings

LIST = """\
# TODO
## 1-1 カードの文字列表記
- [ ] left over
## 1-2 同じスート
- [x] done
### my own heading
{item}
- [ ] later
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("item", ["- [ ] 次の例", "* []次の例", "・［　］　次の例", "□ 次の例"])
def test_the_next_item_is_the_first_unticked_one_of_this_assignment(tmp_path, item, encoding):
    (tmp_path / "TODO.md").write_text(LIST.format(item=item), encoding=encoding)
    assert todo.next_item(Poker(), Workspace(tmp_path, Settings(stage="1-2"))) == "次の例"


def test_without_a_list_there_is_none(tmp_path):
    assert todo.next_item(Poker(), Workspace(tmp_path, Settings())) is None


def test_a_new_line_is_one_save_once_the_file_has_settled_and_a_tick_is_none(tmp_path):
    path = tmp_path / "TODO.md"
    path.write_text("- [ ] first\n", encoding="utf-8")
    saves = todo.ListSaves(Workspace(tmp_path, Settings()))
    path.write_text("- [x] first\n", encoding="utf-8")
    assert [saves.is_saved() for _ in range(3)] == [False, False, False]
    path.write_text("- [x] first\n- [ ] second\n", encoding="utf-8")
    assert [saves.is_saved() for _ in range(3)] == [False, True, False]
