"""A shape is what some JSON values have in common. It makes more values of their sort.

    shape = shape_of_arguments([[[5, 8]], [[1, 2, 12]], [[]]])
    shape.fits([[2, 11]])   # True
    shape.fits([[8, 8]])    # False, as no list that was seen repeats a number

`vary` and `simpler` only make suggestions, and `fits` decides.
"""

import json
import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, permutations
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")

# So many neighbours must be in order before that is taken for a rule, and not for chance.
PAIRS_IN_ORDER = 3
# Numbers that are all multiples of this or more are taken for round amounts, such as coins.
ROUND = 5
# A list that may grow can always get this long, so that a stock can run out.
LONG = 16


def pick(chance: Random, choices: Sequence[T]) -> T:
    """Choose one. Unlike `choice`, `random` is promised to be the same in every Python."""
    return choices[int(chance.random() * len(choices))]


def leaves(value: object) -> Iterator[object]:
    """Yield what a value is made of. An empty list is one such part."""
    if value and isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


class Shape(ABC):
    """The shape of the values that were `seen` in one place."""

    def __init__(self, seen: Sequence[Any]) -> None:
        self.seen = seen

    @abstractmethod
    def fits(self, value: Any) -> bool: ...

    @abstractmethod
    def vary(self, value: Any, chance: Random) -> Any:
        """Return a value that fits with one change made to it, after which it may not."""

    @abstractmethod
    def simpler(self, value: Any) -> Iterable[Any]:
        """Return the values to try in place of one that fits, in search of the simplest."""


class Vocabulary(Shape):
    """This shape allows only the values seen, as nobody can tell what another string means."""

    def fits(self, value: Any) -> bool:
        return value in self.seen

    def vary(self, value: Any, chance: Random) -> Any:
        return pick(chance, self.seen)

    def simpler(self, value: Any) -> Iterable[Any]:
        return dict.fromkeys(self.seen)


class Numbers(Shape):
    """Numbers in the range seen. One beyond it may be tried, but never a new sign."""

    def __init__(self, seen: Sequence[float], is_wide: bool, depth: int) -> None:
        super().__init__(seen)
        self.low, self.high = min(seen), max(seen)
        whole = [each for each in seen if isinstance(each, int)]
        unit = math.gcd(*whole) if len(whole) == len(seen) and depth else 1
        self.unit = unit if unit >= ROUND else 1
        if depth == 0 or (is_wide and self.unit == 1):
            self.low -= 0 if 0 <= self.low <= 1 else 1
            self.high += 0 if -1 <= self.high < 0 else 1

    def fits(self, value: Any) -> bool:
        return bool(self.low <= value <= self.high and (self.unit == 1 or value % self.unit == 0))

    def vary(self, value: Any, chance: Random) -> Any:
        seen, step = pick(chance, self.seen), pick(chance, (-self.unit, self.unit))
        anywhere = self.low + self.unit * int(chance.random() * (self.high - self.low) / self.unit)
        edge = pick(chance, (self.low, self.high))
        # A rule often changes at a round amount that no example has.
        digits = pick(chance, range(len(str(int(self.high - self.low)))))
        threshold = round(anywhere, -digits) + pick(chance, (0, step))
        return round(pick(chance, (seen, seen + step, value + step, anywhere, threshold, edge)), 9)

    def simpler(self, value: Any) -> Iterable[Any]:
        step = self.unit if value > 0 else -self.unit
        return (
            *dict.fromkeys(self.seen),
            self.low,
            value // (2 * step) * step,
            round(value - step, 9),
        )


class Record(Shape):
    """A list of one length, or an object with one set of keys. Each place has its own shape."""

    def __init__(self, seen: Sequence[Any], is_wide: bool, depth: int = 0) -> None:
        super().__init__(seen)
        self.keys: list[Any] = [*seen[0]] if isinstance(seen[0], dict) else [*range(len(seen[0]))]
        self.relations = [
            (holds, a, b)
            for holds, pairs in ((_is_at_most, combinations), (_is_as_long, permutations))
            for a, b in pairs(self.keys[:10], 2)
            if all(holds(each[a], each[b]) for each in seen)
        ]
        columns = {key: [each[key] for each in seen] for key in self.keys}
        for holds, a, b in self.relations:
            # The two ends of a range are numbers of one sort.
            if holds is _is_at_most and max(columns[a]) >= min(columns[b]):
                columns[a] = columns[b] = [*dict.fromkeys(columns[a] + columns[b])]
        self.parts = {key: Kinds(columns[key], is_wide, depth) for key in self.keys}

    def fits(self, value: Any) -> bool:
        return (
            len(value) == len(self.keys)
            and all(part.fits(value[key]) for key, part in self.parts.items())
            and all(holds(value[a], value[b]) for holds, a, b in self.relations)
        )

    def vary(self, value: Any, chance: Random) -> Any:
        if not self.keys:
            return value
        key, other = pick(chance, self.keys), pick(chance, self.keys)
        # Two equal arguments are a boundary.
        is_copied = key != other and chance.random() < 0.2 and self.parts[key].fits(value[other])
        part = value[other] if is_copied else self.parts[key].vary(value[key], chance)
        return _with(value, key, part)

    def simpler(self, value: Any) -> Iterable[Any]:
        return (_with(value, k, new) for k in self.keys for new in self.parts[k].simpler(value[k]))


class Series(Shape):
    """A list of items of one sort, such as throws or actions."""

    def __init__(self, seen: Sequence[list[Any]], is_wide: bool, depth: int) -> None:
        super().__init__(seen)
        items = [item for each in seen for item in each]
        self.item = Kinds(items, is_wide, depth + 1)
        self.shortest, self.longest = min(map(len, seen)), max(map(len, seen))
        # A game may stop sooner or go on, and so may a choice of pins. A frame of bowling may not.
        is_a_choice = self._are_numbers and self.longest > 3 and all(map(_has_no_repeat, seen))
        if (depth == 0 or is_a_choice) and self.shortest != self.longest:
            self.shortest, self.longest = min(self.shortest, 1), max(2 * self.longest, LONG)
        rules: list[Callable[[list[Any]], bool]] = [_has_no_repeat, _is_rectangular]
        if sum(len(each[1:]) for each in seen) >= PAIRS_IN_ORDER:
            rules.append(_is_sorted)
        self.rules = [rule for rule in rules if all(map(rule, seen))]
        # An action that comes first in every list, and never again, sets the object up.
        first, *others = {_name_of(each[0]) for each in seen if each}
        later = {_name_of(item) for each in seen for item in each[1:]}
        self.opening = first if len(seen) > 1 and not others and first not in later else None

    def fits(self, value: Any) -> bool:
        return (
            self.shortest <= len(value) <= self.longest
            and all(map(self.item.fits, value))
            and all(rule(value) for rule in self.rules)
            and (
                self.opening is None
                or all((_name_of(item) == self.opening) == (i == 0) for i, item in enumerate(value))
            )
        )

    def vary(self, value: Any, chance: Random) -> Any:
        other, new = pick(chance, self.seen), pick(chance, self.item.seen)
        cut, other_cut = (pick(chance, range(len(each) + 1)) for each in (value, other))
        before, after = value[:cut], value[cut:]
        if chance.random() < 0.5:
            new = self.item.vary(new, chance)
        changes: list[Callable[[], list[Any]]] = [
            lambda: before,
            lambda: before + after[1:],
            lambda: after + before,
            lambda: before + after[1:2] + after[:1] + after[2:],
            lambda: before + after[:1] * pick(chance, (1, 2, 3)) + after,
            lambda: before + after[: pick(chance, (1, 2, 3))] * pick(chance, (4, 5, 6)) + after,
            lambda: value + other,
            lambda: before + other[other_cut:],
            lambda: [*value, new],
            lambda: [*before, new, *after],
            lambda: [*before, new, *after[1:]],
            lambda: [new] * len(value),
            lambda: before + [self.item.vary(item, chance) for item in after[:1]] + after[1:],
            lambda: value[:-1] + [self.item.vary(item, chance) for item in value[-1:]],
        ]
        varied = pick(chance, changes)()
        return sorted(varied) if _is_sorted in self.rules and self._are_numbers else varied

    def simpler(self, value: Any) -> Iterator[Any]:
        for place, item in enumerate(value):
            yield value[:place]
            yield value[place + 1 :]
            yield value[:place] + value[place + 1 :]
            yield value[:place] + value[place + 2 :]
            yield from (_with(value, place, new) for new in self.item.simpler(item))

    @property
    def _are_numbers(self) -> bool:
        return [*self.item.shapes] == [float]


class Kinds(Shape):
    """Values of any kind. Each kind has its own shape, and so has each sort of action."""

    def __init__(self, seen: Sequence[Any], is_wide: bool, depth: int) -> None:
        super().__init__(seen)
        self.are_actions = depth > 0 and _are_actions(seen)
        groups = defaultdict(list)
        for value in seen:
            groups[self._kind(value)].append(value)
        self.shapes = {
            kind: _shape_of(alike, is_wide, depth, self.are_actions)
            for kind, alike in groups.items()
        }

    def fits(self, value: Any) -> bool:
        shape = self.shapes.get(self._kind(value))
        return shape is not None and shape.fits(value)

    def vary(self, value: Any, chance: Random) -> Any:
        if chance.random() < 0.1:
            return pick(chance, self.seen)
        return self.shapes[self._kind(value)].vary(value, chance)

    def simpler(self, value: Any) -> Iterable[Any]:
        return self.shapes[self._kind(value)].simpler(value)

    def _kind(self, value: Any) -> Hashable:
        kind = frozenset(value) if isinstance(value, dict) else _type_of(value)
        return (kind, _name_of(value)) if self.are_actions else kind


def shape_of_arguments(calls: Sequence[list[Any]], is_wide: bool = False) -> Shape:
    """Return the shape of the argument lists of some calls to one function.

    A number inside a list keeps to the range seen, unless the shape `is_wide`.
    """
    return Record(calls, is_wide)


def _shape_of(seen: list[Any], is_wide: bool, depth: int, are_actions: bool) -> Shape:
    """Return the shape of values of one kind, which are inside `depth` lists."""
    if _is_number(seen[0]):
        numbers = Numbers(seen, is_wide, depth)
        # A few round amounts that come again and again are all that there are.
        is_closed = numbers.unit > 1 and 3 * len(set(seen)) <= 2 * len(seen)
        return Vocabulary(seen) if is_closed else numbers
    if not isinstance(seen[0], list | dict):
        return Vocabulary(seen)
    if isinstance(seen[0], dict) or are_actions or _are_records(seen):
        return Record(seen, is_wide, depth)
    return Series(seen, is_wide, depth)


def _are_actions(seen: Sequence[Any]) -> bool:
    """Say whether each is like ["insert", 100], whose name decides what follows it."""
    compound = [each for each in seen if isinstance(each, list | dict)]
    if _are_rows(compound):
        return False
    forms = {(_name_of(each), type(each), len(each)) for each in compound}
    names = {name for name, _type, _length in forms}
    return None not in names and len(names) == len(forms)


def _are_rows(seen: Sequence[Any]) -> bool:
    """Say whether all are objects like {"name": "tea", "count": 2}, with the same keys."""
    return all(
        isinstance(each, dict)
        and each.keys() == seen[0].keys()
        and all(map(_is_number, [*each.values()][1:]))
        for each in seen
    )


def _are_records(seen: Sequence[list[Any]]) -> bool:
    """Say whether the lists have one length, and a meaning for each place."""
    if len({len(each) for each in seen}) > 1:
        return False
    columns = list(zip(*seen, strict=True))
    types = {frozenset(map(_type_of, column)) for column in columns}
    if types == {frozenset([str])}:
        return len(seen) > 1 and all(set(a).isdisjoint(b) for a, b in combinations(columns, 2))
    return len(types) != 1 or (len(columns) == 2 and types == {frozenset([float])})


def _name_of(action: Any) -> str | None:
    """Return the string that a value is, or that it begins with."""
    parts = [*action.values()] if isinstance(action, dict) else action
    first = parts[0] if parts and isinstance(parts, list) else parts
    return first if isinstance(first, str) else None


def _with(whole: Any, key: Any, part: Any) -> Any:
    changed = whole.copy()
    changed[key] = part
    return changed


def _type_of(value: object) -> type:
    return float if type(value) is int else type(value)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_at_most(a: Any, b: Any) -> bool:
    return _is_number(a) and _is_number(b) and a <= b


def _is_as_long(a: Any, b: Any) -> bool:
    return isinstance(a, list) and isinstance(b, list) and len(a) == len(b)


def _has_no_repeat(items: list[Any]) -> bool:
    """Say whether no number or string comes twice. An action may always be done again."""
    plain = [json.dumps(item) if isinstance(item, bool) else item for item in items]
    plain = [item for item in plain if not isinstance(item, list | dict)]
    return len(set(plain)) == len(plain)


def _is_sorted(items: list[Any]) -> bool:
    return all(a <= b for a, b in pairwise(filter(_is_number, items)))


def _is_rectangular(items: list[Any]) -> bool:
    rows = [item for item in items if isinstance(item, list) and _name_of(item) is None]
    return len(set(map(len, rows))) <= 1
