import pytest

from cardgames import course
from kata.errors import KataError
from kata.project.settings import read_settings, with_values

CLEAN = '# 設定\nformat = 1\nstage = "2-1"\nlang = "ja"\n'


def settings_from(folder, content):
    data = content if isinstance(content, bytes) else content.encode()
    (folder / "kata.toml").write_bytes(data)
    return read_settings(folder)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp932"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("2-1", "２－１").replace("ja", "JA").encode(),
    ],
    ids=["utf-8", "bom", "utf-16", "shift_jis", "crlf", "full-width"],
)
def test_settings_are_read_however_notepad_saved_them(tmp_path, saved):
    settings = settings_from(tmp_path, saved)
    assert course.named_in(tmp_path).id == "2-1"
    assert settings.lang == "ja"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('stage = "2-1', "line 1"),
        ('lang = "en"\nstage　= "2-1"', "line 2.*full-width"),
        ('stage = "9-9"', "no assignment '9-9'"),
        ('stgae = "2-1"', "no setting 'stgae'"),
        ('lang = "fr"', "lang"),
        ('format = "one"', "format"),
        ("format = 2\nnovelty = true", "newer"),
        ("command = []", "command"),
        ("", "empty"),
        ('lang =\u00a0"en"', "line 1.*typographic"),
        ("#" * 2_000_000, "larger than"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_settings_name_the_file_and_the_cause(tmp_path, content, cause):
    (tmp_path / "kata.toml").write_text(content, encoding="utf-8")
    with pytest.raises(KataError, match=f"kata.toml.*{cause}"):
        course.named_in(tmp_path)


def test_a_folder_without_settings_has_none(tmp_path):
    assert read_settings(tmp_path).stage is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_changing_the_stage_keeps_comments_line_ends_and_encoding(tmp_path, encoding):
    text = "\ufeff" * (encoding == "utf-16-be") + CLEAN.replace("\n", "\r\n")
    settings_from(tmp_path, text.encode(encoding))
    assert with_values(tmp_path, stage="2-2") == text.replace("2-1", "2-2").encode(encoding)


@pytest.mark.parametrize(
    "comment", ["don’t forget Équipe".encode("cp1252"), b"\xfb\xfc"], ids=["cp1252", "IBM's 髙"]
)
def test_a_comment_that_would_not_survive_re_encoding_keeps_its_bytes(tmp_path, comment):
    saved = b'# %b\nstage = "2-1" # %b\n' % (comment, comment)
    settings_from(tmp_path, saved)
    changed = with_values(tmp_path, stage="2-2", lang="en")
    assert changed == saved.replace(b"2-1", b"2-2") + b'lang = "en"\n'


def test_japanese_is_not_written_into_an_encoding_that_is_only_guessed(tmp_path):
    settings_from(tmp_path, CLEAN.encode("cp932"))
    with pytest.raises(KataError, match="save it as UTF-8"):
        with_values(tmp_path, command=["ruby", "表.rb"])


@pytest.mark.parametrize("typed", ["2-1", "2_1", "2.1", "２－１", "２ー１", " 2–1 ", "課題2-1"])
def test_an_assignment_is_found_however_it_is_typed(typed):
    assert course.find(typed).id == "2-1"


@pytest.mark.parametrize("path", [r"S:\tdd\new", r"\\nas\tdd", r"..\book\final\rules"])
@pytest.mark.parametrize("quote", "\"'")
def test_a_windows_path_is_read_as_it_was_typed(tmp_path, path, quote):
    assert settings_from(tmp_path, f"steps = {quote}{path}{quote}").steps == path


def test_a_program_and_a_report_are_read_as_they_were_typed(tmp_path):
    typed = [r'test_command = ["tools\run", "a\nb"]', r'test_report = "build\test.xml"']
    settings = settings_from(tmp_path, "\n".join(typed))
    assert settings.test_command == (r"tools\run", "a\nb")
    assert settings.test_report == "build/test.xml"


@pytest.mark.parametrize("path", [r"C:\Users\me", r"S:\steps", "S:\\"])
def test_a_windows_path_that_is_not_toml_is_named_as_the_cause(tmp_path, path):
    with pytest.raises(KataError, match="backslashes goes in single quotes"):
        settings_from(tmp_path, f'steps = "{path}"')


def test_the_history_is_shared_only_when_asked(tmp_path):
    assert not settings_from(tmp_path, "own = true").share_history
    assert settings_from(tmp_path, "share_history = true").share_history
    with pytest.raises(KataError, match="share_history = true"):
        settings_from(tmp_path, 'share_history = "no"')
