import pytest

from tests.support.github import GitHub
from tests.support.hooked import Hooked


@pytest.fixture
def github():
    with GitHub() as github:
        yield github


@pytest.fixture
def repo(github):
    return github.repository("acme/nets")


@pytest.fixture
def hooked(home, github):
    return Hooked(home, github)
