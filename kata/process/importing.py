"""How a worker imports a participant's code."""

import sys
from collections.abc import Iterable
from functools import lru_cache
from importlib import machinery
from pathlib import Path
from types import CodeType

from kata.process.source_locations import own_file


def import_from(folder: Path, code: Iterable[str]) -> None:
    """Always from source: bytecode passes for fresh after two same-size saves in a second."""

    def finder(entry: str) -> machinery.FileFinder:
        path = Path(entry).absolute()
        if not path.is_dir() or not own_file(str(path), folder):
            raise ImportError
        return machinery.FileFinder(entry, (_FreshLoader, machinery.SOURCE_SUFFIXES))

    sys.path_hooks.insert(0, finder)
    sys.path[:0] = entries = [str(folder / entry) for entry in code]
    for entry in entries:  # An editable install has had Python look there already.
        sys.path_importer_cache.pop(entry, None)


class _FreshLoader(machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return _compiled(self.get_data(self.path), self.path)


@lru_cache(maxsize=256)  # The audit imports the same files hundreds of times.
def _compiled(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)
