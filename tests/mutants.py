"""Functions that differ from a solution by one slip, and whether any input can tell."""

import ast
import random

import numpy as np

from prfkit.exercises import matches
from prfkit.exercises.calling import call

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
}


def _slips(node, arguments):
    """What might have been written in this node's place."""
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.If):
        yield ast.Pass()
    if isinstance(node, ast.Name) and node.id in arguments and isinstance(node.ctx, ast.Load):
        yield from (ast.Name(other, ast.Load()) for other in arguments if other != node.id)
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from (ast.Constant(other) for other in (0, 1) if other != node.value)
    if isinstance(node, ast.Attribute) and node.attr == "nan":
        yield ast.Constant(0)
    yield from (other() for other in OPERATORS.get(type(node), []))


def mutants(source):
    """The source of each mutant of the function that `source` defines."""
    tree = ast.parse(source)
    arguments = [argument.arg for argument in tree.body[-1].args.args]
    for parent in ast.walk(tree):
        for field, children in ast.iter_fields(parent):
            is_list = isinstance(children, list)
            for place, child in enumerate(children if is_list else [children]):
                for slip in _slips(child, arguments):
                    other = [*children[:place], slip, *children[place + 1 :]] if is_list else slip
                    setattr(parent, field, other)
                    yield ast.unparse(tree)
                    setattr(parent, field, children)


def defined(source, variables):
    variables = dict(variables)
    exec(source, variables)
    return variables[ast.parse(source).body[-1].name]


def _shuffled(inputs, dice):
    """Inputs like these: each number from any of them, and each array's rows drawn again."""
    base, size = dice.choice(inputs), dice.randint(1, 6)
    lengths = [{len(x) for x in given if np.ndim(x)} for given in inputs]
    is_paired = all(len(each) <= 1 for each in lengths)
    for place, value in enumerate(base):
        if np.ndim(value):
            pool = list(value)
            count = (size if is_paired else dice.randint(0, 4)) * bool(pool)
            yield np.array([dice.choice(pool) for _row in range(count)], np.asarray(value).dtype)
        elif isinstance(value, str):
            yield value
        else:
            yield dice.choice(
                [given[place] for given in inputs if not isinstance(given[place], str)]
            )


def survivors(source, right, inputs, passes, variables):
    """Each mutant that `passes` accepts although it is wrong, with an input that shows it."""
    dice, solution, cases = random.Random(0), defined(source, variables), []
    assert passes(solution)
    for _case in range(400):
        given = list(_shuffled(inputs, dice))
        goal = call(right, given).result
        if not isinstance(goal, BaseException) and matches(call(solution, given).result, goal):
            cases.append((given, goal))
    assert len(cases) >= 40
    found, tried = [], list(mutants(source))
    assert len(tried) >= 3
    for mutant in tried:
        if passes(function := defined(mutant, variables)):
            shows = (x for x, goal in cases if not matches(call(function, x).result, goal))
            if (given := next(shows, None)) is not None:
                found.append((mutant, given))
    return found
