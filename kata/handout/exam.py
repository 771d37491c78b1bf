"""The exam of a handout's assignment: the examples in force, and variations of them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from random import Random

from kata.adapter.call import Arguments, Call, complexity
from kata.adapter.json_function import Json, JsonFunction, as_arguments
from kata.adapter.kinds import ArgumentKind, Outcome
from kata.adapter.shapes import Shape, pick, shape_of_arguments
from kata.exam import Case, Exam, Rule, Sweep
from kata.handout.examples import Example, Mistyped, examples_in
from kata.text import Text, _, verbatim

MOST_EXAMPLES = 300
# The variations of all the functions together, and the characters in them.
MOST_VARIATIONS = 1500
MOST_CHARACTERS = 300_000
# How often a change is tried, for each variation that is wanted.
TRIES = 4

JSON = ArgumentKind("json", "Any")

AN_EXAMPLE = _("The example in {file}, line {line}")
THE_EXAMPLES = _("the examples")
TOO_MANY = _("A handout may have {most} examples at most.")
OTHER_ARGUMENTS = _(
    "The number of arguments to {name} is {count} in {file}, line {line}."
    " Keep to that, or give this function another name."
)
OTHER_ANSWER = _("Line {line} gives another answer to the same call.")
NOTHING_TO_WITHDRAW = _("`any` withdraws an earlier step's example, and none makes this call.")


class ExamplesExam(Exam):
    """This exam holds a file's examples, and the earlier ones that the file leaves in force."""

    stands_alone = True
    is_thorough = False

    def __init__(self, file: str, markdown: str, earlier: "ExamplesExam | None" = None) -> None:
        self.mistyped: list[Mistyped] = [*earlier.mistyped] if earlier else []
        self._in_force: dict[tuple[str, Arguments], Example] = {}
        # The first example of each function, and each call that any file has made.
        self._first: dict[str, Example] = {**earlier._first} if earlier else {}
        self._written: dict[tuple[str, Arguments], Example] = {}
        if earlier:
            self._in_force, self._written = {**earlier._in_force}, {**earlier._written}
        for each in examples_in(file, markdown):
            if isinstance(each, Mistyped):
                self.mistyped.append(each)
            elif cause := self._fault_in(each):
                self.mistyped.append(Mistyped(file, each.line, cause))
            else:
                self._add(each)

    @cached_property
    def functions(self) -> dict[str, JsonFunction]:
        """Return by name each function that has had an example."""
        return {name: self._function(first) for name, first in self._first.items()}

    @cached_property
    def examples(self) -> dict[Call, Example]:
        """Return the examples in force, in the order in which they were written."""
        in_force = self._in_force.values()
        return {Call(self.functions[each.name], each.arguments): each for each in in_force}

    def sweeps(self, full: bool) -> list[Sweep]:
        cases = list(filter(None, map(self.case, self.examples)))
        return [Sweep(THE_EXAMPLES, len(cases), lambda: cases)] if cases else []

    def case(self, call: Call) -> Case | None:
        example = self.examples.get(call)
        return Case(call, example.expected) if example and example.expected else None

    def rule_broken(self, case: Case, actual: str) -> Rule:
        file, line, *_call = self.examples[case.call]
        return Rule(f"{file}:{line}", AN_EXAMPLE.format(file=file, line=line))

    def open_calls(self) -> Sequence[Call]:
        return self._variations

    @cached_property
    def _variations(self) -> list[Call]:
        functions = [each for each in self.functions.values() if each.shapes]
        # A call that was withdrawn is left open on purpose.
        written = {Call(self.functions[name], arguments) for name, arguments in self._written}
        calls = set()
        for function in functions:
            # Few are of the widest shape, since most of those are only refused.
            for shape, share in zip(function.shapes, (1, 5), strict=False):
                made = _variations(shape, parts=len(functions) * share)
                calls |= {Call(function, arguments) for arguments in made}
        return sorted(calls - written, key=lambda call: (complexity(call), call.name))

    def _fault_in(self, example: Example) -> Text | None:
        first = self._first.get(example.name, example)
        same = self._written.get((example.name, example.arguments))
        if len(first.arguments) != len(example.arguments):
            count = len(first.arguments)
            return OTHER_ARGUMENTS.format(count=count, **first._asdict())
        if same and same.file == example.file and same.expected != example.expected:
            return OTHER_ANSWER.format(line=same.line)
        if not same and example.expected is None:
            return NOTHING_TO_WITHDRAW
        if not same and len(self._written) == MOST_EXAMPLES:
            return TOO_MANY.format(most=MOST_EXAMPLES)
        return None

    def _add(self, example: Example) -> None:
        call = example.name, example.arguments
        self._first.setdefault(example.name, example)
        self._written[call] = example
        # One that is only repeated still belongs to the file that first gave it.
        if call not in self._in_force or self._in_force[call].expected != example.expected:
            self._in_force.pop(call, None)
            if example.expected is not None:
                self._in_force[call] = example

    def _function(self, first: Example) -> JsonFunction:
        parameters = {f"arg{n}": JSON for n in range(1, len(first.arguments) + 1)}
        bare = JsonFunction(first.name, parameters, Json(), verbatim(""))
        own = [each for each in self._in_force.values() if each.name == first.name]
        # An example of an error shows what the arguments should not look like.
        answered = [each for each in own if each.expected is not Outcome.AN_ERROR]
        groups = [answered, own] if len(answered) < len(own) else [own]
        shapes = tuple(
            shape_of_arguments([bare.as_given(each.arguments) for each in group], group != answered)
            for group in groups
            if group
        )
        shown = (answered or own or [first])[0]
        answer = "error" if shown.expected is Outcome.AN_ERROR else shown.expected
        purpose = verbatim(f"{bare.show_call(shown.arguments)} => {answer}")
        return JsonFunction(first.name, parameters, Json(), purpose, shapes)


def _variations(shape: Shape, parts: int) -> Iterator[Arguments]:
    """Yield one function's share of the variations: what was seen, changed again and again."""
    chance, made = Random(0), list(shape.seen)
    known = {as_arguments(each) for each in made}
    wanted, characters = MOST_VARIATIONS // parts, MOST_CHARACTERS // parts

    def candidates() -> Iterator[list[object]]:
        simpler = (each for seen in shape.seen for each in shape.simpler(seen))
        yield from islice(simpler, wanted // 4)
        for times, seen in islice(product(range(2, 9), shape.seen), wanted // 4):
            yield [each * times if isinstance(each, list) else each for each in seen]
        for _try in range(TRIES * wanted):
            yield shape.vary(pick(chance, pick(chance, (shape.seen, made, made))), chance)

    for values in candidates():
        arguments = as_arguments(values)
        if arguments not in known and shape.fits(values):
            known.add(arguments)
            made.append(values)
            yield arguments
            characters -= sum(map(len, arguments))
            if characters < 0 or len(made) - len(shape.seen) == wanted:
                return
