import pytest

from tests.support.clone import Repository


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "mxnet")
