from kata import history
from kata.cli.common import kata_command, open_screen
from kata.course.material import read_lesson
from kata.history.events import HintGiven
from kata.text import _
from kata.workbook import current_workspace

NO_MORE = _("Those are all the hints. `kata show --solution` walks through the worked solution.")


@kata_command("hint")
def command() -> None:
    screen, workspace = open_screen(), current_workspace()
    hints = list(enumerate(read_lesson(workspace.stage, screen.language).hints, start=1))
    earlier = history.read(workspace.folder).of_kind(HintGiven)
    given = sum(event.stage == workspace.stage.id for event in earlier)
    for number, hint in hints[given : given + 1] or hints:
        screen.say(_("Hint {number} of {count}").format(number=number, count=len(hints)), "bold")
        screen.markdown(hint)
        screen.say()
    if given + 1 >= len(hints):
        screen.say(NO_MORE)
    history.record(workspace, HintGiven())
