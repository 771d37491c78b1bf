"""A participant who types what a task shows sees what it promises."""

import re

import pytest

from cardgames import course
from cardgames.course.material import read_lesson
from cardgames.workspace import contents
from kata.coach.advice import BEGIN_WITH_THE_LIST, REACH_YOUR_SCENARIO
from kata.project.writing import write_files
from kata.text import LANGUAGES
from tests.fake_runners import with_real_runners
from tests.support import write

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

NOT_YET = {"en": "yours: 0 of 1", "ja": "自分のシナリオは1件中0件が成功"}
REACHED = {"en": "yours: 1 of 1", "ja": "自分のシナリオは1件中1件が成功"}


def blocks_of_task(id, language):
    """Return the task's last fenced block of each kind."""
    task = read_lesson(course.find(id), language).task
    return dict(re.findall(r"```(\w+)\n(.*?)```", task, flags=re.DOTALL))


def says(run, text):
    """Ignore spaces, since a line of Japanese is wrapped between any two characters."""
    return "".join(text.split()) in "".join(run.out.split())


def test_their_scenario_is_shown_before_the_supplied_ones_until_it_passes(start, kata, language):
    folder = start("--stage", "2-2", "--lang", language)
    blocks = blocks_of_task("2-2", language)
    write(folder, {"features/my.feature": blocks["gherkin"]})
    run = kata("test")
    assert says(run, NOT_YET[language] + blocks["text"] + REACH_YOUR_SCENARIO[language])

    write_files(folder, contents.code(course.find("2-2"), language, solved=True))
    assert says(kata("test"), REACHED[language])


@pytest.mark.slow
@with_real_runners
def test_their_step_passes_once_it_is_defined_and_can_fail(start, kata, language):
    folder = start("--stage", "3-1", "--solved", "--lang", language)
    blocks = blocks_of_task("3-1", language)
    write(folder, {"features/beats.feature": blocks["gherkin"]})
    run = kata("test")
    assert says(run, NOT_YET[language])
    assert not says(run, BEGIN_WITH_THE_LIST[language])

    write(folder, {"features/conftest.py": blocks["python"]})
    assert says(kata("test"), REACHED[language])

    write(folder, {"features/beats.feature": blocks["gherkin"].replace("2♥", "7♥")})
    assert says(kata("test"), NOT_YET[language])
