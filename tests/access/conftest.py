import functools

import pytest

from tests.access.site import Site
from tests.support.github import GitHub


@pytest.fixture
def github():
    with GitHub() as github:
        yield github


@pytest.fixture
def repo(github):
    repo = github.repository("acme/nets")
    repo.roles["maintainer"] = "triage"
    return repo


@pytest.fixture
def make_site(home, github, installed):
    """A second site of one test is the same service, restarted with other settings."""
    return functools.partial(Site, home, github)


@pytest.fixture
def site(make_site):
    return make_site()
