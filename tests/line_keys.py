"""Finds every written line that some source files can ask for, without running them."""

import ast
from itertools import product

# The methods of a transaction that take a line's key, and how many they take.
_TAKING = dict.fromkeys(("line", "part", "say", "say_once", "rule", "narrate", "has_said"), 1) | {"fiction": 1}


class Unknown(Exception):
    """A part of a key whose values can't be read from the source."""


class Source:
    def __init__(self, paths, known):
        """`known`: for a file's ending, the values of expressions in it, by their text."""
        self._calls, self._known = [], known
        for path in paths:
            module = ast.parse(path.read_text(encoding="utf-8"))
            self._gather(module, path, [module])

    def keys(self):
        """Each with the place that asks for it."""
        for call, path, scopes in self._calls:
            receiver = ast.unparse(call.func.value) if isinstance(call.func, ast.Attribute) else ""
            if receiver.endswith("tx") or "transaction(" in receiver:
                for argument in call.args[: _TAKING.get(call.func.attr, 0)]:
                    yield from ((key, f"{path.name}:{call.lineno}") for key in self._values(argument, path, scopes))

    def _gather(self, node, path, scopes):
        if isinstance(node, ast.Call):
            self._calls.append((node, path, scopes))
        for child in ast.iter_child_nodes(node):
            self._gather(child, path, [node, *scopes] if isinstance(node, ast.FunctionDef) else scopes)

    def _values(self, node, path, scopes):
        def of(part):
            return self._values(part, path, scopes)

        text = ast.unparse(node)
        for ending, known in self._known.items():
            if path.as_posix().endswith(ending) and text in known:
                return set(map(str, known[text]))
        match node:
            case ast.Constant(str(value)):
                return {value}
            case ast.IfExp(body=one, orelse=other) | ast.Call(ast.Attribute(one, "get"), [_, other]):
                return of(one) | of(other)
            case ast.JoinedStr(parts):
                return set(map("".join, product(*map(of, parts))))
            case ast.BinOp(left, ast.Add(), right):
                return set(map("".join, product(of(left), of(right))))
            case ast.FormattedValue(value) | ast.Subscript(value):
                return of(value)
            case ast.BinOp(left, ast.Mult()):
                return of(left) | {""}
            case ast.Tuple(items) | ast.List(items) | ast.Dict(values=items):
                return set().union(*map(of, items))
            case ast.Name(name):
                for at in range(len(scopes)):
                    if bound := list(self._bindings(name, path, scopes[at:])):
                        return set().union(*(self._values(*each) for each in bound))
        raise Unknown(f"{path}:{node.lineno}: give the values of `{text}` in tests/test_line_keys.py")

    def _bindings(self, name, path, scopes):
        """What is assigned to it, looped over for it, or passed as it."""
        scope = scopes[0]
        for node in ast.walk(scope) if scopes[1:] else scope.body:
            match node:
                case ast.Assign([target], value):
                    parts = _unpacked(name, target, value, looping=False)
                case ast.comprehension(ast.Tuple([_, target]), ast.Call(ast.Name("enumerate"), [value])):
                    parts = _unpacked(name, target, value, looping=True)
                case ast.For(target, value):
                    parts = _unpacked(name, target, value, looping=True)
                case _:
                    parts = ()
            yield from ((part, path, scopes) for part in parts)
        parameters = [each.arg for each in (*scope.args.posonlyargs, *scope.args.args)] if scopes[1:] else []
        if name in parameters:
            place = [each for each in parameters if each != "self"].index(name)
            for call, where, around in self._calls:
                called = ast.unparse(call.func)
                local = where == path and called in (scope.name, f"self.{scope.name}")
                imported = where != path and called in (scope.name, f"{path.stem}.{scope.name}")
                if (local or (imported and not scope.name.startswith("_"))) and call.args[place:]:
                    yield call.args[place], where, around


def _unpacked(name, target, value, looping):
    if ast.unparse(target) == name:
        yield value
    elif isinstance(target, ast.Tuple) and isinstance(value, ast.IfExp):
        yield from _unpacked(name, target, ast.Tuple([value.body, value.orelse]), looping=True)
    elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        pairs = product([target], value.elts) if looping else zip(target.elts, value.elts, strict=True)
        for pair in pairs:
            yield from _unpacked(name, *pair, looping=False)
