"""Tests install real builds into the user's cache (CRASHGRID_CACHE), so only the first run downloads."""

import pytest
from hypothesis import settings as hypothesis

from app.mxnet.releases import find_build
from app.reports.script import Script
from app.settings import load_settings
from workers.builds.install import ensure_build
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
hypothesis.load_profile("seeded")


@pytest.fixture(scope="session")
def cache():
    return load_settings().cache


@pytest.fixture(scope="session")
def run(cache):
    """Runs code in the sandbox on a real build, and returns the Outcome."""

    def run(code, build="1.8.0-cpu", env=None, args=None, **limits):
        environment = ensure_build(cache, find_build(build))
        return run_script(environment, Script(code, env or {}, args or []), Limits(**limits))

    return run
