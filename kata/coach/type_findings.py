"""Chooses those of mypy's errors that point at a bug, and words them for a beginner.

Any other error is left out, since mostly it only asks for an annotation.
"""

import ast
import contextlib
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from kata.coach.edits import Files
from kata.coach.typecheck import MypyError
from kata.coach.uncalled import names_of_methods, uncalled_in
from kata.process.source_locations import Place
from kata.project.files import FileKind, is_kind
from kata.testrun.results import Run
from kata.text import Text, _
from kata.textfiles import decoded

BY_MYPY = _("{place}: mypy: {words}")
BY_NAME = _("{place}: `{name}` is a method, and is not called here. Did you mean `{name}(...)`?")


class Wording(NamedTuple):
    """A wording is for the errors of one code whose message matches the pattern."""

    code: str
    pattern: str
    words: Text
    # Whether Python raises an error of its own when the line runs.
    is_raised: bool = False


ARGUMENT = r'Argument "?(?P<which>\w+)"? to "(?P<name>\w+)".* has incompatible type '
WRONG_LITERAL = ARGUMENT + r'"Literal\[(?P<got>.+)\]"; expected "Literal\[(?P<wanted>.+)\]"'
UNDEFINED = _("`{name}` is not defined at this point. Is it misspelt, or not imported?")
# The most useful come first.
WORDINGS = (
    Wording(
        "truthy-function",
        r'Function "(?P<name>\w+)"',
        _("`{name}` is not called, so it always counts as true. Did you mean `{name}(...)`?"),
    ),
    Wording(
        "arg-type",
        WRONG_LITERAL,
        _(
            "argument {which} of `{name}` is {got}, but must be one of {wanted}."
            " Are the order and the spelling right?"
        ),
    ),
    Wording(
        "arg-type",
        ARGUMENT + r'"(?P<got>.+)"; expected "(?P<wanted>.+)"',
        _("argument {which} of `{name}` is `{got}`, but is declared as `{wanted}`."),
    ),
    Wording(
        "comparison-overlap",
        r'Non-overlapping (equality|identity).* type: "(?P<left>.+)", .* type: "(?P<right>.+)"',
        _("this compares `{left}` with `{right}`, and they are never equal."),
    ),
    Wording(
        "return-value",
        r'Incompatible return value type \(got "(?P<got>.+)", expected "(?P<wanted>.+)"',
        _("this returns `{got}`, but the function is declared to return `{wanted}`."),
    ),
    Wording(
        "return",
        "Missing return statement",
        _("this function can reach its end with no `return`, and then gives `None`."),
    ),
    Wording(
        "assignment",
        r'.*expression has type "(?P<got>.+)", variable has type "(?P<wanted>.+)"',
        _("this value is `{got}`, but the variable is declared as `{wanted}`."),
    ),
    Wording(
        "misc",
        r'.*Did you forget the "self" argument',
        _("this method has no parameter. A method's first is `self`."),
        is_raised=True,
    ),
    Wording(
        "call-arg",
        r'(Missing \w+|Too many( \w+)?|Too few|Unexpected keyword) arg.*?(to|for) "(?P<name>\w+)"',
        _("these arguments do not fit the parameters of `{name}`. Is one missing, or extra?"),
        is_raised=True,
    ),
    Wording(
        "attr-defined",
        r'"(?P<owner>[^"]+)" has no attribute "(?P<name>(?!__)\w+)"',
        _("`{owner}` declares no `{name}`. Is it misspelt?"),
        is_raised=True,
    ),
    Wording("name-defined", r'Name "(?P<name>\w+)"', UNDEFINED, is_raised=True),
    Wording("used-before-def", r'Name "(?P<name>\w+)"', UNDEFINED, is_raised=True),
    Wording(
        "operator",
        r'Unsupported operand types for (?P<sign>\S+) \("(?P<left>.+)" and "(?P<right>.+)"',
        _("`{sign}` does not work between `{left}` and `{right}`."),
        is_raised=True,
    ),
    Wording(
        "operator",
        r'Unsupported left operand type for (?P<sign>\S+) \("(?P<left>.+)"',
        _("`{left}` does not define `{sign}`."),
        is_raised=True,
    ),
    Wording(
        "union-attr",
        r'Item "None" of .* has no attribute "(?P<name>(?!__)\w+)"',
        _("the value before `.{name}` may be `None`. What should happen then?"),
        is_raised=True,
    ),
)
# Right code gets these errors too, where mypy had no annotation and guessed a type.
GUESSED = re.compile(
    r"""\b(object|Never)\b | Any\ \|\ None | Optional\[Any\] | ^"None"\ has
    | \ of\ "(list|set|dict)"\ has
    | (type|got)\ "[^"]*\b(str|int)\b[^"]*"[;,]\ (expected|variable\ has\ type)\ "[^"]*Literal""",
    re.VERBOSE,
)
# Test-first, a test and the adapter call what has not been written yet.
NOT_WRITTEN_YET = "attr-defined", "name-defined", "call-arg", "operator"


class TypeFinding(NamedTuple):
    """A type finding is a line that is likely to hold a bug."""

    place: Place
    message: Text
    is_raised: bool = False


def type_findings(
    errors: Iterable[MypyError], files: Files, own: Collection[str]
) -> list[TypeFinding]:
    """Return the findings in the pair's own files, one for a line, the most useful first."""
    trees = dict(_parsed(files))
    bugs = [
        error
        for error in errors
        if (file := error.place.file) in trees
        and (file in own or _is_a_wrong_literal_in_a_test(error))
        and _is_a_bug(error, trees[file])
    ]
    by_mypy = [
        TypeFinding(
            error.place,
            BY_MYPY.format(place=error.place, words=wording.words.format(**parts.groupdict())),
            wording.is_raised,
        )
        for wording in WORDINGS
        for error in bugs
        if error.code == wording.code and (parts := re.match(wording.pattern, error.message))
    ]
    methods = names_of_methods(trees.values())
    named_by_mypy = {error.place for error in bugs if error.code == "truthy-function"}
    by_name = [
        TypeFinding(place, BY_NAME.format(place=place, name=use.attr))
        for name, tree in trees.items()
        if name in own
        for use in uncalled_in(tree, methods)
        if (place := Place(name, use.lineno)) not in named_by_mypy
        and b"type: ignore" not in files[name].splitlines()[use.lineno - 1]
    ]
    first: dict[Place, TypeFinding] = {}
    for finding in by_name + by_mypy:
        first.setdefault(finding.place, finding)
    return list(first.values())


def adds_to(run: Run, finding: TypeFinding) -> bool:
    """Say whether the finding tells the pair something that the run does not."""
    shown = run.tests.first_problem or run.regression or run.scenarios.first_problem
    details = shown.details.en if shown else ""
    if finding.is_raised:  # While a test fails, such a line may simply be unfinished.
        return not run.tests.problems and not _names(details, finding.place)
    return not ("TypeError" in details and _names(details, finding.place))


def _names(text: str, place: Place) -> bool:
    return bool(re.search(rf"{re.escape(str(place))}\b", text))


def _parsed(files: Files) -> Iterator[tuple[str, ast.Module]]:
    for name, source in files.items():
        if is_kind(name, FileKind.PYTHON):
            # The light has shown any syntax error or warning.
            with contextlib.suppress(SyntaxError, ValueError, RecursionError):
                with warnings.catch_warnings(action="ignore"):
                    tree = ast.parse(decoded(source))
                yield name, tree


def _is_a_wrong_literal_in_a_test(error: MypyError) -> bool:
    """Say whether this is the slip that a walkthrough plants, in a test that kata may supply."""
    return is_kind(error.place.file, FileKind.TEST) and bool(re.match(WRONG_LITERAL, error.message))


def _is_a_bug(error: MypyError, tree: ast.Module) -> bool:
    """Say whether the error is about a bug, and not about code that is right or unfinished."""
    file, line = error.place
    if GUESSED.search(error.message):
        return False
    if error.code in NOT_WRITTEN_YET and is_kind(file, FileKind.TEST | FileKind.ADAPTER):
        return False
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    around = [each for each in statements if each.lineno <= line <= (each.end_lineno or 0)]
    if any(map(_expects_an_error, around)):
        return False
    if error.code == "comparison-overlap":  # The light says how an assertion came out.
        return not any(isinstance(each, ast.Assert) for each in around)
    if error.code == "assignment":  # A variable with no annotation may change its type.
        return any(isinstance(each, ast.AnnAssign) for each in around)
    return True


def _expects_an_error(statement: ast.stmt) -> bool:
    """Say whether this is a block such as `with pytest.raises(...)`, which is wrong on purpose."""
    managers = statement.items if isinstance(statement, ast.With) else []
    return any("raises" in ast.unparse(each).lower() for each in managers)
