"""What the docs show is run."""

import dataclasses
import json
import re
import shlex
import subprocess
import sys

import click
import pytest
from rich.cells import cell_len

from cardgames import course
from cardgames.cards import read_cards
from cardgames.functions import call_to
from kata.cli import main
from kata.cli.commands import SUMMARIES
from kata.project.settings import Settings
from tests.in_process import in_this_process, with_real_pytest
from tests.support import REPOSITORY, edit, verdicts, worked, write

MANUAL = sorted(
    {*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md"), *REPOSITORY.glob("docs/??/*.md")}
)
READMES = {"en": REPOSITORY / "README.md", "ja": REPOSITORY / "README.ja.md"}
PAGES = sorted(path.stem for path in REPOSITORY.glob("docs/en/*.md"))
GUIDES = ("setup", "participants", "examples", "facilitators", "review", "adapter")
# Two lines of a terminal. A Japanese character takes two columns, and a link's address none.
WIDEST_ROW = 160
BOTH_LANGUAGES = pytest.mark.parametrize("language", ["ja", "en"])


def page(language, name):
    return (REPOSITORY / "docs" / language / f"{name}.md").read_text(encoding="utf-8")


def blocks(text, kind):
    return re.findall(rf"```{kind}\n(.*?)```", text, flags=re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {
        "",
        *(re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings),
    }


@pytest.mark.parametrize("path", MANUAL, ids=lambda path: str(path.relative_to(REPOSITORY)))
def test_every_link_leads_somewhere(path):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", path.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def options_of(name):
    command = main.get_command(click.Context(main), name)
    options = (option for each in command.params for option in each.opts + each.secondary_opts)
    return {option for option in options if "--" in option}


def test_every_command_and_option_that_a_page_names_exists():
    text = "".join(
        path.read_text("utf-8") for path in [*MANUAL, *REPOSITORY.glob("docs/lessons/*/*")]
    )
    named = re.findall(r"`(?:uv run )?kata ([a-z]+)([^`]*)`", text)
    named += re.findall(r"^kata ([a-z]+)(.*)", "".join(blocks(text, "sh")), flags=re.MULTILINE)
    assert {name for name, _ in named} == set(SUMMARIES)
    for name, rest in named:
        assert set(re.findall(r"--[a-z][a-z-]*", rest)) <= options_of(name), name


def parse(command, *arguments):
    """Reads a command line as kata does, without running it. A wrong one raises."""
    context = click.Context(main)
    return main.get_command(context, command).make_context(command, list(arguments), context)


def reference_sections(language):
    sections = r"^### kata (\w+)\n(.*?)(?=^#|\Z)"
    return dict(re.findall(sections, page(language, "reference"), flags=re.MULTILINE | re.DOTALL))


@BOTH_LANGUAGES
def test_the_reference_has_a_heading_for_every_command(language):
    assert set(reference_sections(language)) == set(SUMMARIES)


@BOTH_LANGUAGES
@pytest.mark.parametrize("name", SUMMARIES)
def test_the_reference_gives_each_command_one_example_that_parses(language, name):
    (example,) = blocks(reference_sections(language)[name], "sh")
    (line,) = example.splitlines()
    program, command, *arguments = shlex.split(line)
    assert (program, command) == ("kata", name)
    assert parse(command, *arguments).args == []


@BOTH_LANGUAGES
@pytest.mark.parametrize("name", SUMMARIES)
def test_the_reference_lists_each_commands_options(language, name):
    first_cells = re.findall(r"^\|([^|]*)", reference_sections(language)[name], flags=re.MULTILINE)
    listed = re.findall(r"`(--[a-z-]+)", "".join(first_cells))
    assert set(listed) == options_of(name) - {"--lang"}


@BOTH_LANGUAGES
def test_the_reference_lists_every_setting(language):
    listed = re.findall(r"^\| `(\w+)` \| `", page(language, "reference"), flags=re.MULTILINE)
    assert set(listed) == {field.name for field in dataclasses.fields(Settings)}


@BOTH_LANGUAGES
def test_no_table_row_is_a_paragraph(language):
    texts = [READMES[language].read_text("utf-8"), *(page(language, name) for name in PAGES)]
    as_read = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", "\n".join(texts))
    rows = re.findall(r"^\|.*", as_read, flags=re.MULTILINE)
    assert rows
    assert [row for row in rows if cell_len(row) > WIDEST_ROW] == []


@BOTH_LANGUAGES
def test_the_readme_leads_to_every_page(language):
    linked = re.findall(
        rf"^\| \[.*\]\(docs/{language}/(.*)\.md\)",
        READMES[language].read_text("utf-8"),
        flags=re.MULTILINE,
    )
    assert sorted(linked) == PAGES


@pytest.mark.parametrize("name", PAGES)
def test_both_languages_show_the_same_commands_and_code(name):
    for kind in ("sh", "console", "python", "json", "yaml"):
        assert blocks(page("ja", name), kind) == blocks(page("en", name), kind)


def kata_commands(name):
    lines = "".join(blocks(page("en", name), "sh")).splitlines()
    return [shlex.split(line)[1:] for line in lines if line.startswith("kata ")]


@pytest.mark.parametrize("name", GUIDES)
def test_the_guides_commands_are_understood(name):
    for arguments in kata_commands(name):
        assert parse(*arguments).args == []


@pytest.mark.slow
def test_the_guides_commands_run_in_order(start, kata, terminal):
    worked(start("--solved") / "hand-ins/team", "1-1")
    for name in GUIDES:
        assert kata_commands(name)
        for arguments in kata_commands(name):
            if "--watch" in arguments:
                with terminal(*arguments) as session:
                    session.expect("GREEN")
            else:
                assert kata(*arguments).status == 0, arguments


def test_a_shown_session_gives_the_output_shown(kata):
    (session,) = blocks(page("en", "formats"), "console")
    command, output = session.splitlines()
    assert json.loads(kata(*shlex.split(command)[2:]).out) == json.loads(output)


@in_this_process
def test_the_example_scenario_passes_in_both_languages(start, kata):
    folder = start("--stage", "2-1", "--solved")
    for supplied in folder.glob("features/*"):
        supplied.unlink()
    for language in ("ja", "en"):
        (feature,) = blocks(page(language, "examples"), "gherkin")
        write(folder, {f"features/mine-{language}.feature": feature})
    assert "Scenarios: 2 of 2 pass" in kata("test").out


@BOTH_LANGUAGES
def test_the_example_list_is_read_and_right(start, kata, language):
    todo = start("--stage", "3-1") / "TODO.md"
    (examples,) = blocks(page(language, "examples"), "text")
    todo.write_text(todo.read_text("utf-8") + examples, encoding="utf-8")
    first_line = len(todo.read_text("utf-8").splitlines()) - len(examples.splitlines()) + 1
    tried = json.loads(kata("examples", "--json").out)["examples"]
    assert [each["right"] for each in tried if each["line"] >= first_line] == [True, True, True]


@pytest.mark.usefixtures("one_worker")
def test_the_example_adapter_fits_the_design_that_it_describes(tmp_path):
    design = """
        import collections, enum
        Suit = enum.Enum("Suit", zip("SHCD", "♠♥♣♦"))
        class Card(collections.namedtuple("Card", "rank suit")):
            def __str__(self): return self.rank + self.suit.value
    """
    (adapter,) = blocks(page("en", "adapter"), "python")
    write(tmp_path, {"card.py": design, "adapter.py": adapter})
    assert verdicts(tmp_path, "1-1") == {"1-1": "passed"}


@pytest.mark.parametrize(
    ("number", "stage", "call"),
    [
        (1, "1-1", call_to("notation", ("♠", "10"))),
        (2, "1-2", call_to("same_suit", read_cards("10s as"))),
        (3, "2-2", call_to("hand", (read_cards("as ks"),))),
        (4, "3-2", call_to("compare", (read_cards("as ks"), read_cards("2h 2d")))),
        (5, "6-1", call_to("deal", (2, 7))),
        (6, "8-1", call_to("blackjack", (read_cards("7h 8c qd 2d 5s kh"), ("hit", "stand"), 1))),
    ],
)
def test_the_protocols_examples_are_the_worked_solutions_replies(number, stage, call):
    reply = call.reply_from(getattr(course.find(stage).worked, call.name))
    row = f"| `{number} {call.request}` | `@@{number} = {reply}` |"
    assert row.lower() in page("en", "adapter").lower()


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="the guide shows the POSIX paths")
def test_the_install_without_a_network_works(checkout):
    for line in "".join(blocks(page("en", "facilitators"), "sh")[:2]).splitlines():
        program, *arguments = shlex.split(line)
        python = getattr(sys, "_base_executable", sys.executable)
        subprocess.run(
            [python if program == "python" else program, *arguments], cwd=checkout, check=True
        )
    assert (checkout / "my-poker/kata.toml").exists()


def test_both_readmes_show_the_same_commands():
    english, japanese = READMES["en"], READMES["ja"]
    assert blocks(japanese.read_text("utf-8"), "sh") == blocks(english.read_text("utf-8"), "sh")


@BOTH_LANGUAGES
@with_real_pytest
def test_the_readmes_first_red_and_green_are_as_shown(start, kata, language):
    readme = READMES[language].read_text(encoding="utf-8")
    test, code = blocks(readme, "python")
    red, green = (
        session.removeprefix("$ kata test\n").removesuffix("...\n")
        for session in blocks(readme, "console")
    )
    folder = write(start("--lang", language), {"tests/test_card.py": test, "poker/card.py": code})
    assert kata("test").out.startswith(red)
    edit(folder / "poker/card.py", '""', '"3♠"')
    assert kata("test").out.startswith(green)
