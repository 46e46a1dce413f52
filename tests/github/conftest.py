import pytest

from tests.support.github import GitHub


@pytest.fixture
def github():
    with GitHub() as github:
        yield github


@pytest.fixture
def repo(github):
    return github.repository("acme/nets")
