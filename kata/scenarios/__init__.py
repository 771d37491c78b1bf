"""Runs Gherkin features against a solution's adapter, as a pytest plugin.

These are the arguments that make a pytest run take the scenarios in, or leave them out.
"""

from pathlib import Path

from kata.testrun.pytest_worker import OUR_PLUGIN

WITH_SCENARIOS = [*OUR_PLUGIN, "-p", "kata.scenarios.plugin"]
# The worker has read the features before pytest starts, and so has imported pytest-bdd already.
_EARLY_IMPORT = "-Wignore:Module already imported:pytest.PytestAssertRewriteWarning"
# From the root, or pytest would put the folder's name in front, and that may hold [ and ].
ONLY_SCENARIOS = [*WITH_SCENARIOS, "--ignore-glob=/*.py", "-o", "testpaths=", "-q", _EARLY_IMPORT]
WITHOUT_SCENARIOS = [*OUR_PLUGIN, "--ignore-glob=/*.feature", "--ignore-glob=/*.feature.txt"]


def is_feature(path: Path) -> bool:
    # Notepad adds .txt, and Explorer hides that it did.
    return path.name.lower().endswith((".feature", ".feature.txt"))
