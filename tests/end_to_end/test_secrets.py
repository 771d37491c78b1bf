"""No secret is in a hand-in, in what git is given, or on a page, once those are unpacked."""

import base64
import gzip
import html
import io
import json
import random
import re
import shutil
import zipfile

import pytest

from kata import history
from kata.history import lights
from kata.history.events import RecordedLight
from kata.history.store import Store
from kata.project import STORE, open_project, read_record
from kata.testrun.results import Light
from tests.fake_runners import FakeRunners, with_real_runners
from tests.support import append, commit_everything, snapshot, write

APP = {
    "app.py": "def add(a, b):\n    return a + b\n",
    "test_app.py": "def test_add(): assert add\n",
}


@pytest.fixture
def runners():
    return FakeRunners(tests={"test_app.py::test_add": True})


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room").mkdir()
    return tmp_path / "room"


@pytest.fixture
def from_work(kata, tmp_path, monkeypatch):
    """A project that was there before kata."""
    monkeypatch.chdir(folder := commit_everything(write(tmp_path / "shop", APP)))
    kata("start", ".", "--own")
    return folder


@pytest.fixture
def made_by_kata(kata, tmp_path, monkeypatch):
    kata("start", "practice", "--own")
    monkeypatch.chdir(folder := write(tmp_path / "practice", APP))
    return folder


@pytest.fixture
def workspace(start):
    return write(start(), APP)


def everything_in(folder):
    """Return every byte of a folder, with every version that its store holds."""
    store = Store(folder)
    store.refresh()
    digests = (line.split()[0].decode() for line in read_record(folder, STORE).splitlines())
    return b"\n".join([*snapshot(folder, ignoring=".git").values(), *map(store.read, digests)])


def unzipped(archive):
    shutil.unpack_archive(archive, folder := archive.parent.with_name("unzipped"))
    return folder


def text_of(page):
    """Return a page's text, with that of the replays which are packed inside it."""
    packed = re.findall(rb"H4sI[\w+/=]+", data := page.read_bytes())
    inner = (gzip.decompress(base64.b64decode(each)) for each in packed)
    return html.unescape(re.sub(r"</?span[^>]*>", "", b"".join([data, *inner]).decode())).encode()


def record_as_the_last_release_did(folder, files, tests):
    """Record a light with whatever it is given, keys and parameters too."""
    project = open_project(folder)
    with project.lock():
        past = history.read(folder)
        kept = lights.files_now(project) | {name: text.encode() for name, text in files.items()}
        saved = past.store.add(lights.serialized(lights.Results(True, tests)), None)
        light = RecordedLight(Light.GREEN, 0, 0, 0, past.store.add_snapshot(kept, None), saved)
        history.append(project, light)


class Planter:
    """Leaves secrets about a project, in the ways in which people do."""

    def __init__(self, folder, runners, chance):
        self.folder, self.runners, self.chance, self.secrets = folder, runners, chance, []

    def secret(self):
        self.secrets.append(f"x{self.chance.getrandbits(96):024x}")
        return self.secrets[-1]

    def in_a_key_file(self):
        name = self.chance.choice(["keys/id_rsa", "prod.env", "credentials.json", "tests/a.pem"])
        write(self.folder, {name: self.secret()})

    def in_the_code(self):
        write(self.folder, {"settings.py": f"API_KEY = '{self.secret()}'"})

    def in_an_old_version(self):
        code = {"settings.py": f"TOKEN = '{self.secret()}'", "credentials.json": self.secret()}
        record_as_the_last_release_did(self.folder, code, {})
        write(self.folder, {"settings.py": "TOKEN = None"})

    def in_a_file_that_no_test_uses(self):
        name = self.chance.choice(["customers.csv", "diary.md", "database.ini", "data/a.json"])
        write(self.folder, {name: self.secret()})

    def in_an_ignored_file(self):
        name, secret = (
            self.chance.choice(["local_settings.py", "tests/test_local.py"]),
            self.secret(),
        )
        write(self.folder, {name: f"def test_{secret}():\n" + "    x = 1\n" * 50})
        append(self.folder / ".gitignore", name)
        self.runners.tests[f"{name}::test_{secret}"] = True

    def in_a_parameter(self):
        self.runners.tests[f"test_app.py::test_add[{self.secret()}]"] = self.chance.random() < 0.5

    def in_an_old_parameter(self):
        tests = {f"test_app.py::test_add[{self.secret()}]": True, f"app::{self.secret()}": True}
        record_as_the_last_release_did(self.folder, {}, tests)

    def plant_everywhere(self, kata):
        ways = [name for name in vars(Planter) if name.startswith("in_")]
        for way in self.chance.sample(ways, len(ways)):
            getattr(self, way)()
            if self.chance.random() < 0.7:
                append(self.folder / "app.py", f"MARK = {len(self.secrets)}\n")
                kata("test")
        append(self.folder / "app.py", "IN_THE_OPEN = 1\n")
        kata("test")

    def found_in(self, data):
        return [secret for secret in self.secrets if secret.encode() in data]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["workspace", "made_by_kata", "from_work"])
def test_no_planted_secret_leaves(request, kata, runners, room, tmp_path, kind, seed):
    folder = request.getfixturevalue(kind)
    planter = Planter(folder, runners, random.Random(f"{kind} {seed}"))
    planter.plant_everywhere(kata)
    commit_everything(folder)
    kata("submit", "--team", "red")
    given_to_git = shutil.copytree(folder / ".kata/handed-in", tmp_path / "git/.kata/handed-in")
    assert kata("submit", room).status == 0
    kata("replay", "--html", tmp_path / "replay.html")
    kata("review", ".", "--html", tmp_path / "home.html")
    kata("review", room, "--html", tmp_path / "room.html")

    outputs = {page.name: text_of(page) for page in tmp_path.glob("*.html")}
    outputs["zip"] = everything_in(unzipped(room / "red.zip"))
    assert [b"IN_THE_OPEN" in data for data in outputs.values()] == [True] * 4
    outputs["git"] = everything_in(given_to_git.parents[1])
    assert {name: planter.found_in(data) for name, data in outputs.items()} == {
        name: [] for name in outputs
    }


@with_real_runners
def test_a_key_and_a_parameter_are_never_even_recorded(from_work, kata, monkeypatch):
    monkeypatch.setenv("LOGIN", "hunter2")
    test = """
        import os, pytest
        @pytest.mark.parametrize("login", [os.environ["LOGIN"]])
        def test_login(login): assert login.islower()
    """
    write(from_work, {"test_app.py": test, "settings.py": "API_KEY = 'opensesame'"})
    assert kata("test").status == 0
    past = history.read(from_work)
    assert "settings.py" not in lights.files_of(past, past.lights[0])
    assert b"test_login[1]" in past.store.read(past.lights[0].results)


def two_lights(folder, kata, runners):
    """Go from red to green, and take out a line that nothing shows to be private."""
    write(folder, {"app.py": "CUSTOMER = 'Acme'\n", "draft.py": "x = 1\n"})
    runners.tests["test_app.py::test_add"] = False
    kata("test")
    (folder / "draft.py").unlink()
    write(folder, APP)
    runners.tests["test_app.py::test_add"] = True
    kata("test")


def test_from_a_project_at_work_only_lights_moves_and_counts_go(
    from_work, kata, runners, room, tmp_path
):
    two_lights(from_work, kata, runners)
    assert "share_history = true" in kata("submit", room, "--team", "red").words
    kata("review", ".", "--html", tmp_path / "home.html")
    assert b"Acme" not in everything_in(unzipped(room / "red.zip")) + text_of(
        tmp_path / "home.html"
    )
    (at_home,), (handed_in,) = (
        json.loads(kata("review", p, "--json").out)["teams"] for p in (".", room)
    )
    assert handed_in["account"]["moves"] == at_home["account"]["moves"] != {}
    assert handed_in["account"]["lines_before_history"] == 2
    assert kata("submit").status == 0


@pytest.mark.parametrize(
    ("kind", "setting"),
    [
        ("made_by_kata", ""),
        ("from_work", "share_history = true"),
        ("from_work", 'steps = "../steps"'),
    ],
)
def test_earlier_versions_go_from_a_project_for_practice_and_are_listed(
    request, kata, runners, room, tmp_path, kind, setting
):
    write(tmp_path, {"steps/1.md": "Add."})
    append((folder := request.getfixturevalue(kind)) / "kata.toml", setting)
    two_lights(folder, kata, runners)
    assert kata("submit", "--list").out.endswith("at earlier lights:\ndraft.py\n")
    kata("submit", room, "--team", "red")
    assert b"Acme" in everything_in(unzipped(room / "red.zip"))


def test_what_is_left_out_is_named_with_its_reason(from_work, kata, room):
    write(from_work, dict.fromkeys(["keys/id_rsa", "prod.env", "customers.csv"], ""))
    said = kata("submit", room, "--team", "red").words
    assert "keys or passwords (2): keys/id_rsa, prod.env" in said
    assert "no test was seen to use them (1): customers.csv" in said
    names = zipfile.ZipFile(io.BytesIO((room / "red.zip").read_bytes())).namelist()
    assert {name for name in names if not name.startswith(".kata/")} == {*APP, "kata.toml"}
