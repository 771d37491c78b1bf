import os
import py_compile
from contextlib import closing

from kata.audit.mutations import mutants_of
from kata.audit.runner import MutantRunner
from kata.audit.trials import MutantWorker
from tests.support import write

CODE = "LIMIT = 1 + 1\n"
TEST = "import rules\ndef test_it(): assert rules.LIMIT == 2\n"
SECONDS = 60


def test_bytecode_that_a_tests_own_process_left_does_not_hide_a_mutant(tmp_path):
    folder = write(tmp_path / "solution", {"rules.py": CODE, "test_rules.py": TEST})
    mutant = next(each for each in mutants_of("rules.py", CODE) if len(each.source) == len(CODE))
    options = ["--disable-plugin-autoload"]
    with closing(MutantWorker(folder, folder, tmp_path / "copy", None)) as worker:
        assert worker.call(SECONDS, MutantRunner.test, options) == 1
        source = worker.folder / "rules.py"
        saved = source.stat()
        py_compile.compile(source)
        worker.use(mutant)
        os.utime(source, ns=(saved.st_atime_ns, saved.st_mtime_ns))
        assert worker.call(SECONDS, MutantRunner.test, options) is None
