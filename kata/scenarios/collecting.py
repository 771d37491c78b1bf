"""Makes a test of each scenario, and of each row of an outline."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import pytest
from pytest_bdd.parser import Feature, ScenarioTemplate

from kata.scenarios.features import ADDED_LINES, FeatureError, read_feature
from kata.scenarios.running import run_scenario
from kata.testrun.plugin import KEY


class Row(NamedTuple):
    """A plain scenario is one row without values."""

    name: str
    template: ScenarioTemplate
    values: dict[str, str]
    tags: set[str]

    @property
    def key(self) -> str:
        """The same wherever it is moved in its file, and another once its steps are edited."""
        name = re.sub(r" \(\d+\)$", "", self.template.name)  # Tidying numbers namesakes.
        steps = [
            (step.type, step.name, step.docstring, step.datatable and step.datatable.raw())
            for step in self.template.steps
        ]
        content = repr((steps, sorted(self.values.items())))
        return f"{name}#{zlib.crc32(content.encode()):08x}"


class FeatureFile(pytest.Module):
    """A module, so that fixtures of every scope work as they do under pytest-bdd's `scenarios()`.

    Rows are tests of their own: VS Code cannot list a parametrized test outside a .py file.
    """

    def collect(self) -> Iterator[pytest.Item]:
        try:
            feature = read_feature(self.path)
        except FeatureError as error:
            raise self.CollectError(f"{self.nodeid}:{error}") from None
        self.obj = ModuleType(self.path.stem)
        hooks, file = self.ihook, self.nodeid
        for row in rows(feature):
            test = self._test_of(row)
            setattr(self.obj, row.name, test)
            line_from_0 = row.template.line_number - ADDED_LINES - 1
            for item in hooks.pytest_pycollect_makeitem(collector=self, name=row.name, obj=test):
                item.location = file, line_from_0, item.name
                item.stash[KEY] = f"{file}::{row.key}"
                yield item

    def _test_of(self, row: Row) -> Callable[[pytest.FixtureRequest], None]:
        def test(request: pytest.FixtureRequest) -> None:
            run_scenario(request, row.template, row.values)

        # Collected whatever `python_functions` says that a test is called.
        vars(test)["__test__"] = True
        for tag in row.tags:
            self.config.addinivalue_line("markers", tag)
            self.config.hook.pytest_bdd_apply_tag(tag=tag, function=test)
        return test


def keys_in(path: Path) -> set[str]:
    return {row.key for row in rows(read_feature(path))}


def rows(feature: Feature) -> Iterator[Row]:
    for number, template in enumerate(feature.scenarios.values(), start=1):
        # In a test's id, `::` would begin another level.
        name = "_".join(["test", str(number), *template.name.replace("::", " ").split()])
        tags = feature.tags | template.tags | (template.rule.tags if template.rule else set())
        if not template.examples:
            yield Row(name, template, {}, tags)
        labels: Counter[str] = Counter()
        for table in template.examples:
            for values in table.as_contexts():
                label = "-".join(values.values()).replace("\n", " ")
                labels[label] += 1
                repeat = f"[{labels[label]}]" if labels[label] > 1 else ""
                yield Row(f"{name}[{label}]{repeat}", template, values, tags | table.tags)
