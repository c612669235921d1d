"""A refusal that is a bare string would reach no catalogue."""

import ast

import pytest

from languages.update import HOME

_SENTENCE_AT = {"Refused": (2, "detail"), "RuleBroken": (1, "sentence")}
_IN_ENGLISH = (
    # The operator's: upkeep, reading the store from the command line, and a missing signing key.
    *("app/upkeep/", "app/games/queries/stored.py", "app/games/relisting.py", "app/games/service.py"),
    # Tools for the authors of bots and rules.
    *("replays/arena/", "replays/impact/"),
    # Faults in a JSON file that someone wrote by hand: their own cards, or a table to score.
    *("domain/dartmoor/checking.py", "domain/dartmoor/typed.py", "domain/dartmoor/possible.py"),
)
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)


def _called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _sentence(call, makers):
    place, keyword = makers.get(_called(call), (None, None))
    if place is not None and place < len(call.args):
        return call.args[place]
    return next((each.value for each in call.keywords if keyword and each.arg == keyword), None)


def _assigned(name, scope):
    for node in ast.walk(scope) if isinstance(scope, _FUNCTIONS) else scope.body:
        if isinstance(node, ast.AugAssign) and ast.unparse(node.target) == name:
            yield ast.BinOp(node.target, node.op, node.value)
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            yield node.value


def _is_plain(node, scopes, followed=()):
    """Whether it is English that no phrase holds. What comes from another function passes."""

    def plain(each, *name):
        return _is_plain(each, scopes, (*followed, *name))

    match node:
        case ast.Constant(str(text)):
            return bool(text.strip())
        case ast.JoinedStr() | ast.BinOp():
            return True
        case ast.IfExp(_, first, second):
            return plain(first) or plain(second)
        case ast.BoolOp(_, parts) | ast.List(parts) | ast.Tuple(parts) | ast.Dict(_, parts):
            return any(map(plain, parts))
        case ast.Call(ast.Attribute(inner, "format")) | ast.Subscript(inner):
            return plain(inner)
        case ast.Call(ast.Name("chained"), [parts, *_]):
            return plain(parts)
        case ast.Call():
            return _called(node) in ("str", "join", "capitalize")
        case ast.Name(name) if name not in followed:
            return any(plain(each, name) for scope in scopes for each in _assigned(name, scope))
    return False


def _calls(node, scopes):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield child, scopes
        yield from _calls(child, (*scopes, child) if isinstance(child, _FUNCTIONS) else scopes)


def bare_refusals(source):
    """Their lines. A function that passes its own argument on as a sentence counts as a refusal too."""
    module = ast.parse(source)
    calls, makers = list(_calls(module, (module,))), dict(_SENTENCE_AT)
    for call, (*_, function) in calls:
        if isinstance(function, ast.FunctionDef) and isinstance(given := _sentence(call, makers), ast.Name):
            names = [each.arg for each in function.args.args if each.arg != "self"]
            if given.id in names:
                makers[function.name] = names.index(given.id), given.id
    return [call.lineno for call, scopes in calls if _is_plain(_sentence(call, makers), scopes)]


@pytest.mark.parametrize(
    "source",
    [
        'Refused("invalid", "code", "No.")',
        'RuleBroken("code", sentence=f"No {n}.")',
        'RuleBroken("code", phrase("No.") if late else "Never.")',
        'RuleBroken("code", chained([phrase("No."), str(fault)]))',
        'NO = "No {n}."\ndef f(): raise RuleBroken("code", NO.format(n=1))',
        'def f():\n detail = phrase("No.")\n detail += more\n raise Refused("invalid", "code", detail)',
        'def no(why): return RuleBroken("code", why)\ndef f(): raise no("No.")',
    ],
)
def test_a_bare_sentence_is_noticed(source):
    assert len(bare_refusals(source)) == 1


def test_every_refusal_is_a_phrase():
    root, found = HOME.parent, {}
    for path in (path for package in ("app", "domain", "replays") for path in (root / package).rglob("*.py")):
        source = path.read_text()
        if any(name in source for name in _SENTENCE_AT) and (lines := bare_refusals(source)):
            found[path.relative_to(root).as_posix()] = lines
    assert {path: lines for path, lines in found.items() if not path.startswith(_IN_ENGLISH)} == {}
    assert [each for each in _IN_ENGLISH if not any(path.startswith(each) for path in found)] == []
