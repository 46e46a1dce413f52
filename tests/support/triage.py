"""Fixtures that take a report to its conclusion, with no service."""

from dataclasses import replace

import pytest

from app.libraries.registry import library_of
from app.reports.issue import Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.runs.run import Mode, State, script_for_mode
from app.verdicts.assess import assess


@pytest.fixture
def settle():
    """Does every wanted run, by `execute(script, build_id)`, until none is wanted."""

    def settle(report, build_ids, execute, narrow=False):
        scripts, runs = {found.script.hash: found.script for found in report.candidates}, []
        while wanted := assess(report, build_ids, runs, narrow=narrow).wanted_runs:
            for run in wanted:
                if run.mode is Mode.DEBUGGER:  # It needs an Executor, and has its own tests.
                    runs.append(replace(run, state=State.CANCELLED))
                    continue
                script = script_for_mode(scripts[run.script_hash], library_of(report), run.mode, run.purpose)
                outcome = execute(script, run.build_id, *[run.pins] * bool(run.pins))
                runs.append(
                    replace(
                        run, state=State.DONE, observation=observe(outcome, scripts[run.script_hash].code)
                    )
                )
        return assess(report, build_ids, runs, narrow=narrow), runs

    return settle


@pytest.fixture
def triage(settle, run):
    """A report's text, judged on real builds. Unless it `is_random`, a repeat gets the first run's outcome."""

    def triage(body, *build_ids, title="A report", is_random=False, **limits):
        def execute(script, build_id):
            return run(script.code, build_id, script.env, script.args, is_recorded=not is_random, **limits)

        return settle(read_report(Issue(title, body)), build_ids, execute)[0]

    return triage
