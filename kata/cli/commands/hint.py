from kata.cli.common import kata_command, open_screen
from kata.course.material import read_lesson
from kata.history import events as history
from kata.text import _
from kata.workbook import current_workspace

NO_MORE = _("Those are all the hints. `kata show --solution` walks through the worked solution.")


@kata_command("hint")
def command() -> None:
    screen, workspace = open_screen(), current_workspace()
    hints = list(enumerate(read_lesson(workspace.stage, screen.language).hints, start=1))
    events = history.read(workspace.folder).events
    given = sum(event.kind == "hint" and event.stage == workspace.stage for event in events)
    for number, hint in hints[given : given + 1] or hints:
        screen.say(_("Hint {number} of {count}").format(number=number, count=len(hints)), "bold")
        screen.markdown(hint)
        screen.say()
    if given + 1 >= len(hints):
        screen.say(NO_MORE)
    history.record(workspace, "hint")
