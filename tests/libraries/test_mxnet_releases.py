import pytest

from app.builds.build import Backend
from app.builds.catalogue import Catalogue
from app.errors import InputError
from app.libraries.mxnet import MXNET
from app.libraries.registry import RELEASES, runtime_of
from workers.builds.install import ensure_build
from workers.builds.self_test import self_test

CATALOGUE = Catalogue(MXNET.releases.builds)


def wheels(backend, package):
    pins = [build.wheel.partition("==") for build in CATALOGUE.builds.values() if build.backend is backend]
    return " ".join(version for name, _, version in pins if name == package)


def test_each_wheel_is_filed_under_its_true_backend():
    assert wheels(Backend.CPU, "mxnet") == (
        "0.9.5.post2 0.10.0.post2 0.11.0 0.12.1 1.0.0.post4 1.1.0.post0 1.2.1.post1 "
        "1.3.0 1.3.1 1.4.1 1.5.0 1.5.1.post0 1.6.0"
    )
    assert wheels(Backend.CPU, "mxnet-native") == "1.7.0 1.8.0.post0"
    assert wheels(Backend.MKLDNN, "mxnet") == "1.7.0.post2 1.8.0.post0 1.9.0 1.9.1 2.0.0b1"
    assert wheels(Backend.MKLDNN, "mxnet-mkl").endswith(" 1.6.0")
    assert RELEASES.find("1.9.1-gpu").wheel == "mxnet-cu117==1.9.1"


def test_an_id_is_the_wheels_version_without_post():
    for build_id, build in CATALOGUE.builds.items():
        assert build_id == f"{build.wheel.partition('==')[2].partition('.post')[0]}-{build.backend}"
        assert build.wheel.startswith("mxnet-cu") == (build.backend is Backend.GPU)


def test_numpy_changes_after_1_4():
    assert runtime_of(RELEASES.find("1.4.1-cpu")).dependencies[0] == "numpy==1.14.6"
    assert runtime_of(RELEASES.find("1.5.0-cpu")).dependencies[0] == "numpy==1.18.5"


def test_builds_are_ordered_by_release():
    releases = [build.release for build in CATALOGUE.builds.values()]
    assert releases == sorted(releases)
    assert [build.id for build in RELEASES.in_order(["0.10.0-cpu", "0.9.5-cpu"] * 2)] == [
        "0.9.5-cpu",
        "0.10.0-cpu",
    ]


def test_the_default_set_has_the_newest_of_each_cpu_backend_and_one_version_on_both():
    newest = {build.backend: build.id for build in CATALOGUE.builds.values()}
    assert {newest[Backend.CPU], newest[Backend.MKLDNN]} <= set(MXNET.releases.default_ids)
    versions = [RELEASES.find(build_id).version for build_id in MXNET.releases.default_ids]
    assert len(set(versions)) < len(versions)


@pytest.mark.long
@pytest.mark.parametrize(
    "build", RELEASES.in_order([*MXNET.releases.default_ids, "1.7.0-mkldnn"]), ids=lambda build: build.id
)
def test_a_real_build_is_what_the_catalogue_says(cache, build):
    self_test(ensure_build(cache, build))


@pytest.mark.parametrize(
    ("build_id", "hint"),
    [
        ("1.9.1-cpu", "has 1.9.1-mkldnn"),
        ("1.6.0", "has 1.6.0-cpu, 1.6.0-mkldnn"),
        ("", "builds list"),
        ("../tools", "builds list"),
        ("x\n" * 1000, "builds list"),
    ],
    ids=["backend", "no backend", "empty", "path", "long"],
)
def test_an_unknown_id_gets_one_line_with_a_hint(build_id, hint):
    with pytest.raises(InputError, match=hint) as raised:
        RELEASES.find(build_id)
    assert "\n" not in str(raised.value)
    assert len(str(raised.value)) < 200
