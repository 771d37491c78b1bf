"""The audit, turned on the worked stages."""

import pytest

from cardgames import course


@pytest.mark.parametrize(
    "stage",
    [
        pytest.param(
            a.id,
            marks=pytest.mark.audit if a.track == course.FIRST.track else pytest.mark.exhaustive,
        )
        for a in course.ASSIGNMENTS
    ],
)
def test_the_unit_tests_leave_no_gap(start, kata, stage):
    start("--stage", stage, "--solved")
    run = kata("audit")
    assert run.status == 0, run.out + run.err
