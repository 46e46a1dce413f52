import pytest

from app.builds.build import Backend, Build
from app.builds.catalogue import Catalogue
from app.errors import HostError
from app.runs.outcome import Outcome
from workers.executor import Executor
from workers.gpu.pool import UnsupportedBuild


def broken(cache, build):
    raise HostError("the index is down")


def test_a_failed_install_is_refused_for_a_while_and_stops_no_other(
    own_cache, copy_build, settings_for, build
):
    copy_build()
    executor, own = (
        Executor(settings_for(own_cache)),
        Build("mxnet", "1.5.1", Backend.CPU, "a.whl", "mine", "a" * 64),
    )
    with executor.prepare_build(own, broken) as first, executor.prepare_build(own, pytest.fail) as second:
        assert first == second == executor.refusals()["mine"] == Outcome(error="the index is down")
    with executor.prepare_build(build) as environment:
        assert environment.fingerprint
    replaced = Build("mxnet", "1.5.1", Backend.CPU, "a.whl", "mine", "b" * 64)
    assert "mine" not in executor.refusals(Catalogue([replaced]))


def test_a_refusal_expires(tmp_path, settings_for, build, monkeypatch):
    monkeypatch.setattr("workers.executor.RETRY_INSTALL_SECONDS", 0)
    executor = Executor(settings_for(tmp_path))
    with executor.prepare_build(build, broken) as outcome:
        assert outcome.error
    assert build.id not in executor.refusals()


def test_a_build_that_its_self_test_finds_unfit_is_not_downloaded_again(
    tmp_path, settings_for, build, monkeypatch
):
    def unfit(cache, build):
        raise UnsupportedBuild(build.id, "another GPU")

    monkeypatch.setattr("workers.executor.RETRY_INSTALL_SECONDS", 0)
    executor = Executor(settings_for(tmp_path))
    assert executor.install_ahead(build, unfit) == Outcome(lacks="another GPU")
    assert not executor.needs_install(build)
