"""Writes the gallery into the facilitator's guides: python scripts/mistakes_table.py"""

import re
from pathlib import Path

from cardgames import course
from cardgames.checking.exam import answer_of
from cardgames.course.mistakes import Mistake, mistakes_of
from cardgames.functions import call_to
from kata.text import LANGUAGES, Language

DOCS = Path(__file__).parents[1] / "docs"
TABLE = re.compile(r"(?<=<!-- scripts/mistakes_table.py -->\n).*?(?=<!-- end -->)", re.DOTALL)
HEADINGS = {
    "en": "| Assignment | Mistake | The cards that show it | Right answer |",
    "ja": "| 課題 | 間違い | それが分かるカード | 正しい答え |",
}


def guide(language: Language) -> Path:
    return DOCS / language / "facilitators.md"


def row(mistake: Mistake, language: Language) -> str:
    call = call_to(mistake.function, mistake.example)
    right = call.answer_kind.say(answer_of(mistake.assignment.worked, call))
    cards = call.input.replace(" / ", " vs ")
    return f"| {mistake.assignment.id} | {mistake.name[language]} | {cards} | {right[language]} |"


def table(language: Language) -> str:
    core = [mistake for each in course.LAST_OF_CORE.lineage for mistake in mistakes_of(each)]
    rows = [row(mistake, language) for mistake in core]
    return "\n".join(["", HEADINGS[language], "|---|---|---|---|", *rows, "", ""])


if __name__ == "__main__":
    for language in LANGUAGES:
        page = TABLE.sub(table(language), guide(language).read_text(encoding="utf-8"))
        guide(language).write_text(page, encoding="utf-8", newline="\n")
