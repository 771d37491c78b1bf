"""Finds a method that is tested or compared without being called, as in `if a.is_same_rank:`.

mypy sees this only where it knows the type of `a`, and an unannotated parameter has none. So this
goes by the name: one that the whole project only ever gives to methods.
"""

import ast
from collections.abc import Iterable, Iterator

# Every enum has these attributes, though no line of the project defines them.
INHERITED = {"name", "value"}
STILL_METHODS = {"staticmethod", "classmethod"}


def names_of_methods(trees: Iterable[ast.Module]) -> set[str]:
    """Return the names that belong to methods, and to no property, field or other attribute."""
    methods, others = set(), set(INHERITED)
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.ClassDef(body=body):
                for member in body:
                    if not isinstance(member, ast.FunctionDef):
                        others |= {x.id for x in ast.walk(member) if isinstance(x, ast.Name)}
                    elif set(map(ast.unparse, member.decorator_list)) <= STILL_METHODS:
                        methods.add(member.name)
                    else:
                        others.add(member.name)
            case ast.Attribute(attr=name, ctx=ast.Store()) | ast.keyword(arg=str(name)):
                others.add(name)
            case ast.Call(args=arguments):  # namedtuple and setattr take names as strings.
                for each in (x for argument in arguments for x in ast.walk(argument)):
                    if isinstance(each, ast.Constant) and isinstance(each.value, str):
                        others.update(each.value.replace(",", " ").split())
    return methods - others


def uncalled_in(tree: ast.Module, methods: set[str]) -> Iterator[ast.Attribute]:
    """Yield each use of one of the methods as a condition, or as a side of a comparison."""
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import))
    modules = {alias.asname or alias.name.partition(".")[0] for x in imports for alias in x.names}
    for value in (value for node in ast.walk(tree) for value in _values_tested(node)):
        while isinstance(value, ast.BoolOp):
            value = value.values[-1]
        is_in_a_module = ast.unparse(value).partition(".")[0] in modules
        if isinstance(value, ast.Attribute) and value.attr in methods and not is_in_a_module:
            yield value


def _values_tested(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.If() | ast.While() | ast.IfExp() | ast.Assert():
            return [node.test]
        case ast.UnaryOp(op=ast.Not()):
            return [node.operand]
        case ast.BoolOp():  # The last is tested only if the whole is.
            return node.values[:-1]
        case ast.comprehension():
            return node.ifs
        case ast.Compare(ops=[ast.Eq() | ast.NotEq()]):
            return [node.left, *node.comparators]
    return []
