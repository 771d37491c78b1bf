import pytest

from kata.coach.design import findings_in
from kata.new_adapter.layouts import LAYOUTS
from kata.project.files import FileKind, is_kind


@pytest.mark.parametrize("language", LAYOUTS)
def test_all_the_code_that_kata_adapter_writes_is_an_adapter(language, tmp_path):
    (tmp_path / "card.go").write_text("package poker\n")
    code = [
        name for name in LAYOUTS[language](tmp_path, "mine").files if is_kind(name, FileKind.CODE)
    ]
    assert {is_kind(name, FileKind.ADAPTER) for name in code} == {True}


def test_only_the_teams_own_long_function_is_a_finding():
    source = b"package main\nfunc serve() {\n" + b"\tstep()\n" * 50 + b"}\n"
    findings = findings_in({"zz_kata.go": source, "card.go": source})
    assert [finding.file for finding in findings] == ["card.go"]
