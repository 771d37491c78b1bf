"""Runs walkthroughs, and rewrites the lessons: python -m scripts.walkthroughs [ID...]"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cardgames import course
from cardgames.course import CourseAssignment, material
from cardgames.course.walkthrough import FAILURES, WALKTHROUGH, read_walkthrough, recorded
from cardgames.workspace import worked_frames
from kata.reports.replay import WorkedFrame, light_of
from kata.text import LANGUAGES, Language, Text
from scripts.step_runner import failure_lines, run_steps

GENERATED = "<!-- Made by scripts/walkthroughs.py from {source}. -->"
TITLE = Text("# {heading}: the worked solution", "# {heading}: 解答例")
COMMANDS = Text(
    "`kata replay {id} --worked` shows these steps one at a time, and"
    " `kata start DIR --stage {id} --step N` lets you take over after step N.",
    "`kata replay {id} --worked` で1ステップずつ見られます。"
    "`kata start DIR --stage {id} --step N` で、ステップNの続きから自分で進められます。",
)
STEP = Text("**{number}. {title}.** {caption}", "**{number}. {title}**: {caption}")
LIGHT = Text("**{light}.**", "**{light}**。")
DONE = Text("Done: {items}.", "完了: {items}。")
SPACE, SEMICOLON = Text(" ", ""), Text("; ", "、")
DELETED = Text("# {name} is deleted", "# {name} を削除")
DISCUSS = Text("## To discuss", "## 話し合ってみよう")


def page(assignment: CourseAssignment, language: Language) -> str:
    """Return the lesson's page about the worked solution, in Markdown."""
    walkthrough = read_walkthrough(assignment)
    frames = worked_frames.frames(assignment, language)
    blocks = [
        TITLE.format(heading=assignment.heading)[language],
        GENERATED.format(source=f"cardgames/assignments/{assignment.package}/{WALKTHROUGH}"),
        walkthrough.opening[language],
        COMMANDS.format(id=assignment.id)[language],
        *(block for frame in frames for block in frame_blocks(frame, language)),
        DISCUSS[language],
        walkthrough.question[language],
    ]
    return "\n\n".join(blocks) + "\n"


def frame_blocks(frame: WorkedFrame, language: Language) -> Iterator[str]:
    if frame.part:
        yield f"## {frame.part[language]}"
    yield STEP.format(number=frame.number, title=frame.title, caption=frame.caption)[language]
    if frame.listings:
        listings = (
            "\n".join([f"# {name}", *lines]) if lines else DELETED.format(name=name)[language]
            for name, lines in frame.listings.items()
        )
        yield fenced("diff", "\n\n".join(listings))
    if frame.added:
        yield "\n".join(f"- [ ] {item[language]}" for item in frame.added)
    sentences = [LIGHT.format(light=light_of(frame)[0])]
    if frame.remark:
        sentences.append(frame.remark)
    if frame.done:
        sentences.append(DONE.format(items=SEMICOLON.join(frame.done)))
    yield SPACE.join(sentences)[language]
    if frame.failure:
        yield fenced("text", "\n".join(frame.failure[1:]))


def fenced(kind: str, text: str) -> str:
    return f"```{kind}\n{text}\n```"


def failures_of(assignment: CourseAssignment) -> dict[int, list[str]]:
    """Run every step and return what the failing ones show. Exit if a light is not as written."""
    failures = {}
    with tempfile.TemporaryDirectory() as folder:
        runs = [turn.run for turn in run_steps(assignment, Path(folder).resolve())]
    for step, run in zip(read_walkthrough(assignment).frames, runs, strict=True):
        if run.light != step.light:
            problem = run.tests.first_problem or run.regression
            why = f"\n{problem.name}\n{problem.details.en}" if problem else ""
            sys.exit(f"{assignment.id}, step {step.number} is {run.light}, not {step.light}.{why}")
        if lines := failure_lines(run):
            failures[step.number] = lines
    return failures


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    chosen = [course.find(typed) for typed in sys.argv[1:]] or recorded()
    for assignment in chosen:
        failures = json.dumps(failures_of(assignment), ensure_ascii=False, indent=2)
        write(assignment.folder / FAILURES, failures + "\n")
    for assignment in recorded():
        for language in LANGUAGES:
            write(material.walkthrough_file(assignment, language), page(assignment, language))
