"""Guards, such as `if suit not in SUITS: raise ValueError`.

Without one, only a call that raised an error can change, unless something caught that error.
"""

import ast

from kata.audit.mutations import Edit

HARMLESS_CALLS = {"count", "isinstance", "len"}


def drops_a_guard(node: ast.AST, edit: Edit) -> bool:
    match node, edit:
        case ast.If(test, [ast.Raise()]), [(_, ast.Constant(False))]:
            return not any(map(_may_have_effects, ast.walk(test)))
    return False


def may_catch_errors(source: str) -> bool:
    catchers = ast.Try | ast.TryStar | ast.With
    return any(isinstance(node, catchers) for node in ast.walk(ast.parse(source)))


def _may_have_effects(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).rpartition(".")[2] not in HARMLESS_CALLS
    return isinstance(node, ast.NamedExpr)
