"""Every test in this folder runs under each sandbox."""

from dataclasses import replace

import pytest

from app.libraries.registry import RELEASES
from app.reports.script import Script
from tests.support.sandboxes import SANDBOXES, find_sandbox
from workers.builds.install import ensure_build
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script


@pytest.fixture(scope="module", params=SANDBOXES)
def sandbox(request, cache):
    return find_sandbox(cache, request.param)


@pytest.fixture(scope="module")
def environment(cache, sandbox):
    return replace(ensure_build(cache, RELEASES.find("1.8.0-cpu")), sandbox=sandbox)


@pytest.fixture
def run(environment):
    def run(code, build=None, env=None, args=None, **limits):
        chosen = ensure_build(environment.cache, RELEASES.find(build)) if build else environment
        script = Script(code, env or {}, list(map(str, args or [])))
        return run_script(replace(chosen, sandbox=environment.sandbox), script, Limits(**limits))

    return run
