"""Starts a worker under a project's own Python, in which kata is not installed.

It is run by its path, with the folder that holds coverage.py as its argument. Putting that folder
on `sys.path` would bring all of kata's libraries and their pytest plugins into the project.
"""

import sys
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


@dataclass(frozen=True)
class Lender:
    """An import finder that finds one package in a folder, and nothing else there."""

    package: str
    folder: str

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.folder]) if name == self.package else None


if __name__ == "__main__":
    sys.meta_path.insert(0, Lender("kata", str(Path(__file__).parents[2])))
    # Last, so that a project which has coverage.py keeps its own.
    sys.meta_path.append(Lender("coverage", sys.argv.pop()))
    from kata.process import serving

    serving.serve()
