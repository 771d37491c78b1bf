import json

from tests.support import write

SUIT_FIRST = "def notation(suit, rank):\n    return suit + rank\n"
LOZENGE = "def notation(suit, rank):\n    return rank + suit.replace('♦', '◆')\n"


def test_the_agenda_gives_each_teams_spelling_in_one_item(kata, tmp_path):
    adapters = {"a/adapter.py": SUIT_FIRST, "青組/adapter.py": LOZENGE, "赤組/adapter.py": LOZENGE}
    run = kata("review", write(tmp_path / "room", adapters), "--stage", "1-1")
    agenda = run.words.partition("To discuss")[2]
    assert run.status == 1
    assert "3 teams: These answers are not written as the assignment asks." in agenda
    assert 'a answered: "♦2"' in agenda
    assert '赤組, 青組 answered: "2◆"' in agenda


def test_unused_code_is_a_design_finding_only_once_every_answer_is_right(kata, tmp_path):
    files = {}
    for team, answer in {"right": "rank + suit", "wrong": "suit + rank"}.items():
        files[f"{team}/adapter.py"] = "from card import notation\n"
        files[f"{team}/card.py"] = (
            f"def old():\n    return 1\ndef notation(suit, rank):\n    return {answer}\n"
        )
    run = kata("review", write(tmp_path / "room", files), "--stage", "1-1", "--json")
    right, wrong = (team["design"] for team in json.loads(run.out)["teams"])
    assert [(f["kind"], f["file"], f["line"]) for f in right] == [("dead-code", "card.py", 1)]
    assert wrong == []
