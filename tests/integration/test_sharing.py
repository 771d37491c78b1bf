"""Only what the work needs leaves the laptop, and never a key or a file that git ignores."""

import random
import subprocess

import pytest

from kata.project import open_project
from kata.project.credentials import is_credential
from kata.project.ignoring import ignored_among
from kata.project.sharing import Reason, Sharing
from tests.support import commit_everything, require, write

WORKSPACE = {"kata.toml": 'stage = "1-1"', "adapter.py": "", "poker/表.py": ""}
OWN = {"kata.toml": "own = true", "app.py": ""}


def selected(folder, read=frozenset()):
    return Sharing(open_project(folder), read).select()


def git(folder, *words):
    return subprocess.check_output([require("git"), *words], cwd=folder, encoding="utf-8")


@pytest.fixture(params=["with git", "without git"])
def any_laptop(request, monkeypatch):
    if request.param == "with git":
        require("git")
    else:
        monkeypatch.setenv("PATH", "")


def test_sources_tests_settings_and_lists_go_and_other_files_stay(tmp_path):
    needed = ["src/App.vue", "tests/table.png", "pyproject.toml", "TODO.md", "README.md"]
    others = ["customers.csv", "docs/contract.pdf", "notes.md", "database.ini", "dump.sql"]
    selection = selected(write(tmp_path, OWN | dict.fromkeys(needed + others, "")))
    assert set(selection.names) == {*OWN, *needed}
    assert selection.staying == dict.fromkeys(others, Reason.UNNEEDED)


def test_data_goes_if_a_run_read_it_or_a_test_names_it(tmp_path):
    data = ["rates.json", "hands.csv", "samples/a.txt", "customers.csv", "shop/dump.sql"]
    code = {
        "app.py": "def main(): open('customers.csv')",
        "shop/cart.py": "",
        "test_app.py": "open('hands.csv'); Path('samples').glob('*'); patch('shop')",
    }
    selection = selected(write(tmp_path, OWN | code | dict.fromkeys(data, "")), {"rates.json"})
    assert list(selection.staying) == ["customers.csv", "shop/dump.sql"]


def test_a_handouts_steps_neither_go_nor_are_called_left_out(tmp_path):
    write(tmp_path, {"kata.toml": 'own = true\nsteps = "steps"', "steps/1.md": "", "notes.md": ""})
    selection = selected(tmp_path)
    assert (selection.names, list(selection.staying)) == (["kata.toml"], ["notes.md"])


def test_a_language_that_kata_does_not_know_goes_by_its_command(tmp_path):
    settings = {"kata.toml": 'stage = "1-1"\ncommand = "racket adapter.rkt --rules rules.json"'}
    others = dict.fromkeys(["adapter.rkt", "card.rkt", "rules.json", "diary.json"], "")
    assert list(selected(write(tmp_path, settings | others)).staying) == ["diary.json"]


def test_what_a_build_made_goes_only_if_the_adapter_needs_it(tmp_path):
    made = ["htmlcov/index.html", "target/A.class", "dist/a.js", "vendor/a.dat", "src/out/a.js"]
    adapter = {"kata.toml": 'command = "node adapter.mjs"', "adapter.mjs": 'import "./dist/a.js"'}
    assert list(selected(write(tmp_path, dict.fromkeys(made, "") | adapter)).staying) == [
        "htmlcov/",
        "target/",
    ]


# Put together here, so that no scanner takes this file for one with keys in it.
TAIL = "x7Kq2mZ9" * 5


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("keys/id_rsa", ""),
        ("prod.env", ""),
        ("tests/server.PEM", ""),
        ("credentials.json", "{}"),
        ("config/secrets.yml", ""),
        ("app/secrets.py", ""),
        ("deploy", "-----BEGIN OPENSSH PRIVATE" + " KEY-----"),
        ("tests/test_app.py", f"client = Client('ghp_{TAIL}')"),
        ("tests/app.test.js", f"const token = '{TAIL}';"),
        ("app.py", f"use('sk-{TAIL}')"),
        ("settings.py", "API_KEY: str = 'opensesame'"),
        ("config.json", '{"db_password": "hunter2"}'),
        ("app.rb", "connect('postgres://me:hunter2@db/shop')"),
    ],
)
def test_a_key_is_known_by_its_name_or_its_text(name, text):
    assert is_credential(name, text.encode())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("password.py", "TOO_SHORT_PASSWORD = 'A password has 8 letters.'"),
        ("tests/test_password.py", "password = 'Abcdef123'"),
        ("tests/passwords.txt", "Abcdef123"),
        ("mastermind.py", "secret = '1234'"),
        ("lexer.py", "token = 'NUMBER'; key = 'straight_flush_of_five_cards'"),
        ("settings.py", "API_KEY = os.environ['API_KEY']"),
        ("app.js", "const name = 'task-list-item-number-12345678';"),
        ("app.py", "url = f'postgres://{user}:{password}@db'"),
    ],
)
def test_an_exercise_may_be_about_passwords_secrets_and_tokens(name, text):
    assert not is_credential(name, text.encode())


def test_a_key_stays_even_if_the_tests_use_it(tmp_path):
    write(tmp_path, OWN | {"credentials.json": "{}", "tests/id_rsa": ""})
    staying = selected(tmp_path, read={"credentials.json"}).staying
    assert staying == {"credentials.json": Reason.KEY, "tests/id_rsa": Reason.KEY}


def test_what_git_tracks_goes_whatever_the_rules_say(tmp_path):
    commit_everything(write(tmp_path, OWN | {"lib/card.py": ""}))
    write(tmp_path, {".gitignore": "lib/\nkata.toml", "lib/local.py": ""})
    selection = selected(tmp_path)
    assert set(selection.names) == {*OWN, "lib/card.py"}
    assert selection.staying == {"lib/local.py": Reason.IGNORED}


@pytest.mark.parametrize("is_a_repository", [True, False])
def test_git_itself_reads_the_rules(tmp_path, is_a_repository):
    require("git")
    if is_a_repository:
        git(tmp_path, "init", "-q")
    write(tmp_path, {".gitignore": "*.[[:digit:]]\nunfinished\\"})
    assert ignored_among(tmp_path, ["a.1", "a.x", ":a.2"]) == {"a.1", ":a.2"}


def test_letter_case_counts_as_the_repository_says(tmp_path):
    git(write(tmp_path, {".gitignore": "local_*"}), "init", "-q")
    git(tmp_path, "config", "core.ignorecase", "true")
    assert ignored_among(tmp_path, ["Local_Settings.py"]) == {"Local_Settings.py"}


@pytest.mark.parametrize("pattern", ["*", "my-poker/"])
def test_a_repository_that_ignores_the_whole_workspace_has_no_say(tmp_path, pattern):
    git(write(tmp_path, {".gitignore": pattern}), "init", "-q")
    folder = write(tmp_path / "my-poker", WORKSPACE | {".gitignore": "a.py", "a.py": ""})
    assert set(selected(folder).names) == set(WORKSPACE)


@pytest.mark.parametrize(
    "saved",
    [
        *("秘密/\r\n".encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp932")),
        b".venv/\n" + "*.txt\r\n".encode("utf-16-le"),
        "unfinished\\\n秘密\n!鍵.txt".encode(),
    ],
    ids=["BOM", "UTF-16", "Shift_JIS", "PowerShell's >>", "a broken line"],
)
def test_a_gitignore_counts_however_it_was_saved(tmp_path, any_laptop, saved):
    (tmp_path / ".gitignore").write_bytes(saved)
    assert ignored_among(tmp_path, ["秘密/鍵.txt", "app.py"]) == {"秘密/鍵.txt"}


@pytest.mark.parametrize(
    "settings",
    [
        {"git/ignore": "*.json"},
        {"gitconfig": "[core]\nexcludesFile = ~/無視", "無視": "*.json", "git/ignore": "*.py"},
    ],
    ids=["in its usual place", "named in the settings"],
)
def test_the_users_own_rules_count_unless_the_project_overrides_them(
    tmp_path, monkeypatch, settings
):
    require("git")
    home = write(tmp_path / "home", settings)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    folder = write(tmp_path / "work", {".gitignore": "!sample.json"})
    assert ignored_among(folder, ["a.json", "sample.json", "a.py"]) == {"a.json"}


@pytest.mark.parametrize("seed", range(10))
def test_what_goes_is_what_git_would_add_and_without_git_no_more(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    folders = ["", "a/", "a/b/", "[秘]/", "[秘]/a/"]
    names = [folder + name for folder in folders for name in ("x.rb", "y.py", "鍵.js")]
    patterns = ["*.rb", "/y.py", "a/", "b", "a/*.py", "**/b/鍵.js", "鍵*", "# y.py", "", "a/b/"]
    git(write(tmp_path, dict.fromkeys(names, "")), "init", "-q")
    for folder in folders:
        lines = (chance.choice(["", "", "!"]) + each for each in chance.sample(patterns, 2))
        write(tmp_path, {f"{folder}.gitignore": "\n".join(lines)})
    added = set(git(tmp_path, "ls-files", "-z", "--others", "--exclude-standard").split("\0"))
    assert set(selected(tmp_path).names) == added & set(names)
    monkeypatch.setenv("PATH", "")
    assert set(selected(tmp_path).names) <= added
