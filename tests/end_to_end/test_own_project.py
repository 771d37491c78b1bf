"""`kata start --own`, and the commands in the project that it starts."""

import json

from tests.support import write

PASSING = "from stack import size\n\n\ndef test_a_new_stack_is_empty():\n    assert size() == 0\n"


def test_the_tests_of_a_new_project_import_its_code_at_once(kata, start):
    folder = start("--own")
    write(folder, {"stack.py": "def size():\n    return 0\n", "tests/test_stack.py": PASSING})
    run = kata("test", "--json")
    assert (run.status, json.loads(run.out)["tests"]["passed"]) == (0, 1)
