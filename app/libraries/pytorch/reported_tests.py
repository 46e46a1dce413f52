"""Runs the tests that a report only defines, as PyTorch's suite or pytest would. A skipped test must not pass."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

# A test for any device may fail only on a GPU, so a pass on the CPU must not count as the reporter's own run.
ANY_DEVICE = '"cuda" if torch.cuda.is_available() else "cpu"'
TEST_CASE = "common_utils.TestCase()"  # Unlike unittest's, its assertions compare tensors.
_ARGUMENTS = {"device": ANY_DEVICE, "dtype": "torch.float32", "tmp_path": "pathlib.Path(tempfile.mkdtemp())"}
_SETUP_METHODS = ("setUpClass", "setup_class", "setUp", "setup_method")

_GPU = r"(?i:cuda|gpu|triton|mps|xpu|accelerator|nccl|SM\d\d)"
_GPU_GUARD = re.compile(
    rf"[\w.]*(?:(?:requires?_?|only|needs_|skip_if_(?:no|lt_x)_){_GPU}|onlyOn\b"
    rf"|(?:skipUnless\(|skip[Ii]f\((?:condition=)?not )[^,]{{0,200}}{_GPU}|skip[Ii]f\([\w.]*device_count\(\))"
)
_RUNNER = r"unittest\.main|(?:[\w.]+\.)?run_tests"
_INSTANTIATED = re.compile(r"\binstantiate_\w+_tests\(|@(?:instantiate_|parameterized\b)")
# A spawned child imports the script again, and must not start the tests.
_MAY_SPAWN = re.compile(r"\b(?:multiprocessing|spawn|DataLoader|MultiProcess\w+)\b")
_NEEDS_GPU = 'if not torch.cuda.is_available():\n    raise unittest.SkipTest("the test needs a GPU")\n'
# unittest ends with status 0 even if it skipped every test, or found none.
_RUN_WITH_UNITTEST = """\
test_result = unittest.main(exit=False).result
if not test_result.wasSuccessful():
    raise SystemExit(1)
if test_result.skipped or not test_result.testsRun:
    raise unittest.SkipTest("a test did not run")"""


@dataclass(frozen=True)
class _Test:
    function: ast.FunctionDef
    owner: ast.ClassDef | None = None
    is_in_test_case: bool = False

    @property
    def decorators(self) -> list[ast.expr]:
        return [*(self.owner.decorator_list if self.owner else ()), *self.function.decorator_list]

    @property
    def loops(self) -> dict[ast.expr, tuple[list[str], str]]:
        return {decorator: loop for decorator in self.decorators if (loop := _read_loop(decorator))}

    @property
    def required(self) -> list[str]:
        parameters = self.function.args.args
        names = [each.arg for each in parameters[: len(parameters) - len(self.function.args.defaults)]]
        is_patched = any(re.match(r"(?:[\w.]*mock\.)?patch\b", ast.unparse(each)) for each in self.decorators)
        # `mock.patch` passes arguments of its own.
        return [name for name in names if name != "self" and (name in _ARGUMENTS or not is_patched)]

    @property
    def arguments(self) -> dict[str, str] | None:
        """Return None if an argument has no value, as with a fixture."""
        values = {name: name for names, _ in self.loops.values() for name in names}
        if set(self.required) - values.keys() - _ARGUMENTS.keys():
            return None
        return {name: _ARGUMENTS[name] for name in self.required if name not in values} | values

    @property
    def is_empty(self) -> bool:
        """The set-up of a test case calls the library, so a run cannot tell that the test itself did nothing."""
        nodes = [node for statement in self.function.body for node in ast.walk(statement)]
        names = {getattr(node, "id", None) or getattr(node, "attr", "self") for node in nodes}
        has_setup = self.owner or any(each.arg == "self" for each in self.function.args.args)
        does_work = any(name not in ("self", "print") and not name.startswith("assert") for name in names)
        return bool(has_setup) and not does_work


def call_tests(code: str, tree: ast.Module) -> tuple[str, tuple[str, ...]]:
    lines, tests = dict(enumerate(code.split("\n"), 1)), list(_find_tests(tree))
    in_cases = [test for test in tests if test.is_in_test_case]
    # unittest passes no arguments, unless the script has made a test for each value.
    uses_unittest = _INSTANTIATED.search(code) or not any(test.required for test in in_cases)
    direct = [test for test in tests if not (uses_unittest and test.is_in_test_case)]
    called = [test for test in direct if test.arguments is not None]
    ending = [line for test in called for line in _call(test)]
    notes = [f"added a call to `{test.function.name}()`, which the script never called" for test in called]
    if in_cases and uses_unittest:
        ending += _RUN_WITH_UNITTEST.split("\n")
        notes.append("ran the test case with `unittest.main()`")
    if ending and called != direct:
        ending.append(_skip("a test needs an argument that has no value"))
    elif ending and all(test.is_empty for test in tests):
        ending.append(_skip("the tests do no work"))
    if ending and _MAY_SPAWN.search(code):
        ending = ['if __name__ == "__main__":', *(f"    {line}" for line in ending)]
    for decorator in (each for test in called for each in test.loops):
        _remove(lines, decorator)
    # The report's own runner would end the script before the added calls.
    for runner in _find_statements(tree, _RUNNER) if ending else ():
        _replace(lines, runner, "pass")
    # pytest's own error is no `Exception`, so the harness would not see it.
    for skip in _find_statements(tree, "pytest.skip"):
        _replace(lines, skip, _skip("the script skips itself"))
        notes.append("replaced `pytest.skip` with `unittest.SkipTest`")
    notes += _replace_gpu_guards(lines, tree)
    if not notes:
        return code, ()
    rest = "\n".join(line for _, line in sorted(lines.items())).rstrip()
    rest = re.sub(r"\n(?:if __name__ == .__main__.:\n +)?pass\Z", "", rest).rstrip()
    return "\n".join([rest, *(["", "", *ending] if ending else []), ""]), tuple(notes)


def _skip(reason: str) -> str:
    return f'raise unittest.SkipTest("{reason}")'


def _find_tests(tree: ast.Module) -> Iterator[_Test]:
    """Yield the tests that the script does not call itself."""
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
    cases: set[str] = set()
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            bases = [ast.unparse(base) for base in node.bases]
            if any("TestCase" in base or base in cases for base in bases):
                cases.add(node.name)
            elif not node.name.startswith("Test") or bases or node.name in used:
                continue
        owner = node if isinstance(node, ast.ClassDef) else None
        functions = [each for each in (owner.body if owner else [node]) if isinstance(each, ast.FunctionDef)]
        for function in functions:
            if function.name.startswith("test") and function.name not in used:
                yield _Test(function, owner, bool(owner and owner.name in cases))


def _find_statements(tree: ast.Module, function: str) -> Iterator[ast.Expr]:
    """Yield the statements that call a function with this pattern, unless the script defines it."""
    own = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            name = ast.unparse(node.value.func)
            if re.fullmatch(function, name) and name not in own:
                yield node


def _read_loop(decorator: ast.expr) -> tuple[list[str], str] | None:
    """Return the parameters that a decorator fills, and the code of their values."""
    match decorator:
        case ast.Call(ast.Name("dtypes") | ast.Attribute(attr="dtypes"), values):
            return ["dtype"], ast.unparse(ast.List(values))
        case ast.Call(ast.Name("parametrize") | ast.Attribute(attr="parametrize"), [names, cases, *_]):
            if isinstance(cases, ast.List | ast.Tuple):
                cases = ast.List([_without_marks(case) for case in cases.elts])
            return re.findall(r"\w+", ast.unparse(names)), ast.unparse(cases)
    return None


def _without_marks(case: ast.expr) -> ast.expr:
    match case:
        case ast.Call(ast.Name("subtest") | ast.Attribute(ast.Name("pytest"), "param"), [_, *more] as values):
            return ast.Tuple(values) if more else values[0]
    return case


def _call(test: _Test) -> list[str]:
    name, body = test.function.name, []
    if test.owner:
        body.append(f"test_object = {test.owner.name}({repr(name) if test.is_in_test_case else ''})")
        methods = {node.name: node for node in test.owner.body if isinstance(node, ast.FunctionDef)}
        for setup in _SETUP_METHODS:
            if setup in methods or (setup == "setUp" and test.is_in_test_case):
                takes_test = setup in methods and len(methods[setup].args.args) > 1
                argument = f"test_object.{name}" if takes_test else ""
                body.append(f"test_object.{setup}({argument})")
        name = f"test_object.{name}"
    values = [f"{parameter}={value}" for parameter, value in (test.arguments or {}).items()]
    if not test.owner and any(each.arg == "self" for each in test.function.args.args):
        values.insert(0, TEST_CASE)  # It was pasted without its class.
    body.append(f"{name}({', '.join(values)})")
    for names, cases in reversed(test.loops.values()):
        body = [f"for {', '.join(names)} in {cases}:", *(f"    {line}" for line in body)]
    return body


def _replace_gpu_guards(lines: dict[int, str], tree: ast.Module) -> list[str]:
    """One plain check replaces the many decorators that ask for a GPU, so that it can be moved to the CPU."""
    notes: list[str] = []
    for statement in tree.body:
        decorators = [each for node in ast.walk(statement) for each in getattr(node, "decorator_list", ())]
        guards = [each for each in decorators if _GPU_GUARD.match(ast.unparse(each))]
        for guard in guards:
            _remove(lines, guard)
        if guards and not notes:
            start = min(node.lineno for node in [statement, *decorators])
            lines[start] = f"{_NEEDS_GPU}\n{lines[start]}" if start in lines else _NEEDS_GPU
            notes.append("replaced the decorators that ask for a GPU with one check")
    return notes


def _remove(lines: dict[int, str], node: ast.expr | ast.stmt) -> None:
    for number in range(node.lineno, (node.end_lineno or node.lineno) + 1):
        lines.pop(number, None)


def _replace(lines: dict[int, str], statement: ast.stmt, text: str) -> None:
    before = lines.get(statement.lineno, "").encode()[: statement.col_offset]  # `ast` counts bytes.
    _remove(lines, statement)
    lines[statement.lineno] = before.decode(errors="ignore") + text
