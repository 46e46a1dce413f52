"""Writes a regression test file that needs only pytest and the library, and runs on the builds' Python."""

import base64
import math
import textwrap
from collections.abc import Mapping

from app.export import literals
from app.export.plan import Plan, plan_test
from app.libraries.library import Library
from app.reports.report import Candidate
from app.reports.script import SCRIPT_FILE, Script
from app.runs.run import Mode
from app.verdicts.assess import Assessment

MAX_TITLE, WIDTH = 300, 96

# The script runs as a file in a separate process, because it may set variables before its imports, pickle its
# functions, or test `__name__`. `abspath` is needed because a CI job may put a relative folder on PYTHONPATH.
_FILE = """\
# The script comes from a bug report, and this test runs it with no sandbox. Read it first.
{warning}
{modules}
{imports}
{constant} = {code}
{files}

{signature}
    {docstring}
    (tmp_path / {file!r}).write_bytes({constant}.encode('utf-8'))
{copy_files}{about_waiting}    runner = textwrap.dedent('''
        import runpy, sys
        del sys.argv[0]
{watch}        try:
            runpy.run_path(sys.argv[0], run_name='__main__')
        except SystemExit as leaving:
            if leaving.code not in (None, 0):
                raise
{wait}    ''')
    env = dict(os.environ, PYTHONPATH=os.pathsep.join(map(os.path.abspath, sys.path)))
{env_lines}
    # The script gets a separate process, so a crash or a hang fails only this test.
    with (tmp_path / 'output.log').open('wb') as log:
        process = subprocess.Popen(
            [sys.executable, '-u', '-X', 'faulthandler', '-c', runner, {arguments}],
            cwd=str(tmp_path), env=env, start_new_session=True,
            stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        status = process.wait(timeout={seconds})
    except subprocess.TimeoutExpired:
        status = None
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    output = (tmp_path / 'output.log').read_text('utf-8', 'replace')
    print(output)
    assert status is not None, 'still running after {seconds} s'
    assert status >= 0, 'killed by ' + signal.Signals(-status).name
    assert status {status}
{checks}{ending}"""
_MODULES = ("contextlib", "os", "signal", "subprocess", "sys", "textwrap")
_SHOW_CAUGHT_ERRORS = """\
        import threading
        def show_errors(frame, event, error):  # the script catches its error and prints nothing
            frame.f_trace_lines = False
            if event == 'exception':
                print('raised:', error[1], file=sys.__stderr__)
            return show_errors
        threading.settrace(show_errors)
        sys.settrace(show_errors)
"""
_WHY_WAIT = "Operators run asynchronously, so an error may appear only when the script waits for them."
_WHY_NOT_WAIT = "The script crashes when it exits with work still pending, so the test must not wait."


def write_regression_test(
    assessment: Assessment,
    library: Library,
    title: str,
    issue_number: int | None = None,
    seconds: float = 60,
    files: Mapping[str, bytes] | None = None,
) -> str | None:
    """Return None if there is no script. `issue_number` must be from the library's repository, or None.

    Without the script's `files`, the text has dots in place of their contents, and is only for reading.
    """
    if not (candidate := assessment.candidate):
        return None
    assessment = assessment.without_controls()
    script, running, package = candidate.script, library.running, library.package
    plan = plan_test(script.code, assessment)
    name = "_".join(filter(None, [literals.identifier(title), str(issue_number or "")])) or "reported_bug"
    marks: dict[str, str] = {}
    env_lines = [f"env[{variable!r}] = {value!r}" for variable, value in script.env.items()]
    if Mode.SYNCHRONOUS in plan.modes:
        marks["engine"] = repr([{}, dict(running.synchronous_env)])
        reason = f"some releases drop an unread error, except under {running.synchronous_name}"
        env_lines.append(f"env.update(engine)  # {reason}")
    if plan.repeats > 1:
        marks["attempt"] = f"range({plan.repeats})"
    constant = f"SCRIPT_{issue_number or name.upper()}"
    copies = [
        f"for name, encoded in {constant}_FILES.items():",
        "    (tmp_path / name).write_bytes(base64.b64decode(encoded))",
    ]
    modules = [*_MODULES, *library.regression_tests.standard_modules, *(["base64"] if script.files else [])]
    link = [f"{library.url}/issues/{issue_number}"] if issue_number and library.url else []
    waits, form = package in running.wait_calls and Mode.UNWAITED not in plan.modes, library.regression_tests
    decorators = "".join(f"@pytest.mark.parametrize({mark!r}, {values})\n" for mark, values in marks.items())
    warning, must_fail = caveat(assessment), plan.wanted_error and not plan.catches_wanted_error
    return _FILE.format(
        warning=f"# Warning: {warning}\n" if warning else "",
        modules="".join(f"import {module}\n" for module in sorted(modules)),
        imports=form.imports,
        about_waiting=f"    # {_WHY_WAIT if waits else _WHY_NOT_WAIT}\n" if running.wait_calls else "",
        watch=_SHOW_CAUGHT_ERRORS if plan.is_hidden else "",
        wait=f"        import {package}\n        {package}.{running.wait_calls[package]}\n" if waits else "",
        constant=constant,
        files=_files_constant(f"{constant}_FILES", script, files),
        code=literals.multiline_string(script.code),
        signature=form.signature.format(
            marks=decorators, name=name, parameters=", ".join(["tmp_path", *marks])
        ),
        ending=form.ending.format(name=name, repeats=plan.repeats),
        docstring=literals.docstring(_description(title, link, candidate, plan)),
        file=SCRIPT_FILE,
        env_lines=_indent(env_lines),
        arguments=", ".join(map(repr, [SCRIPT_FILE, *script.args])),
        seconds=math.ceil(seconds),
        copy_files=_indent(copies if script.files else []),
        status="!= 0, 'the script must raise an error'" if must_fail else "== 0",
        checks=_indent(_checks(plan)),
    )


def _files_constant(constant: str, script: Script, files: Mapping[str, bytes] | None) -> str:
    """The test carries the attached files, so that it is one file that runs wherever it is put."""
    if not script.files:
        return ""
    contents = {name: base64.b64encode(files[name]).decode() if files else "..." for name in script.files}
    entries = _indent([f"{name!r}: {encoded!r}," for name, encoded in contents.items()])
    return f"{constant} = {{  # the attached files, in Base64\n{entries}}}\n"


def _checks(plan: Plan) -> list[str]:
    if plan.wanted_error:
        return [f"assert {plan.wanted_error!r} in output"]
    checks = [f"assert {text!r} not in output" for text in plan.error_texts]
    if checks:
        checks.insert(0, "# The status is 0 if the error is caught, or if it ends only a child process.")
    if plan.right_output or plan.wrong_outputs:
        checks.append("words = ''.join(' %s ' % word for word in output.split())")
    checks += [
        f"assert words.count({text!r}) >= {count}  # the right result" for text, count in plan.right_output
    ]
    for output in plan.wrong_outputs:
        gone = " or ".join(f"words.count({text!r}) < {count}" for text, count in output)
        checks.append(f"assert {gone}  # the wrong result")
    return checks


def caveat(assessment: Assessment) -> str | None:
    """Return a warning unless the matrix has a failing build, and one that does what the report asks for."""
    plan = plan_test("", assessment.without_controls())
    if not plan.failing:
        return "The script has failed on no build, so this test may not catch the bug."
    if plan.is_refused:
        return "The crash has become an error, and this test expects that error. Check that the input is invalid."
    if plan.wrong_outputs:
        return "No build has printed the right result, so this test checks only that the wrong one is gone."
    if not plan.passing and plan.wanted_error:
        return (
            "No build has raised the error, so this test expects the report's words. The fix may use others."
        )
    if not plan.passing:
        return "The script has passed on no build. If the fix is a clean error, the test must expect that."
    return None


def _description(title: str, link: list[str], candidate: Candidate, plan: Plan) -> list[str]:
    failing, passing = (", ".join(ids) or "no build" for ids in (plan.failing, plan.passing))
    facts = [f"The script failed on {failing}, and passed on {passing}."]
    if plan.repeats > 1:
        facts.append("It fails only in some runs.")
    facts += [f"It needs {requirement.what}." for requirement in candidate.requirements]
    facts += [f"It needs the package that has `{module}`." for module in candidate.script.packages]
    facts += [f"The script was adapted: {adaptation.change}." for adaptation in candidate.adaptations]
    heading = textwrap.wrap(title[:MAX_TITLE], WIDTH) or ["A reported bug."]
    return [*heading, *link, "", *textwrap.wrap(" ".join(facts), WIDTH, break_on_hyphens=False)]


def _indent(lines: list[str]) -> str:
    return "".join(f"    {line}\n" for line in lines)
