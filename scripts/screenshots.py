"""Draws the READMEs' pictures from a real run: python scripts/screenshots.py"""

import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from kata.text import LANGUAGES, Language

WIDTH = 80
IMAGES = Path(__file__).parents[1] / "docs" / "images"
# The commonest mistake of 2-2.
MISTAKE = """
from cardgames import course
from cardgames.course.mistakes import mistakes_of

(hand,) = [m.answer for m in mistakes_of(course.find("2-2")) if m.id == "ace-only-next-to-king"]
"""


def kata(folder: str, *arguments: str) -> str:
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(WIDTH), "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "kata", *arguments]
    done = subprocess.run(command, cwd=folder, env=os.environ | terminal, capture_output=True)
    return done.stdout.decode()


def picture(language: Language) -> str:
    with tempfile.TemporaryDirectory() as folder:
        kata(folder, "start", ".", "--stage", "2-2", "--solved", "--lang", language)
        with Path(folder, "adapter.py").open("a", encoding="utf-8") as adapter:
            adapter.write(MISTAKE)
        output = kata(folder, "check")
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(Text("$ kata check"), Text.from_ansi(output.rstrip()), sep="\n")
    # Without rich's web fonts, and its widths, which count a Japanese character as one cell.
    svg = console.export_svg(title="kata", unique_id="kata")
    return re.sub(r'@font-face \{.*?\}| textLength="[\d.]+"', "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    for language in LANGUAGES:
        (IMAGES / f"check-{language}.svg").write_text(picture(language), "utf-8", newline="\n")
