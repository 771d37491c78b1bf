"""The sample is a handout that comes with kata: Mölkky scoring, in a folder for each language."""

from pathlib import Path

from kata.errors import KataError
from kata.project.writing import write_files
from kata.text import Language, _

# What `kata start --steps` takes in place of a folder. The colon keeps it apart from real ones.
NAME = Path("sample:molkky")
FOLDER = "steps"

IN_THE_WAY = _("{folder} is there already. Start the sample in a new folder.")


def copy_into(project: Path, language: Language) -> str:
    """Give a project its own copy to read and adapt, and return that folder's relative path."""
    if (project / FOLDER).exists():
        raise KataError(IN_THE_WAY.format(folder=project / FOLDER))
    files = Path(__file__).with_name(language).glob("*.md")
    write_files(project, {f"{FOLDER}/{file.name}": file.read_bytes() for file in files})
    return FOLDER
