"""What crashgrid makes of the pages that PEPs 503, 592, 691 and 700 allow. No request leaves the process."""

from dataclasses import replace

import pytest

from app.errors import HostError
from app.indexes import look_for_releases
from app.libraries.general import general_library
from app.libraries.record import LibraryRecord, LibrarySettings
from tests.support.index_pages import INDEX, answering, json_page, wheel

NEW = LibraryRecord(LibrarySettings("tally", index=INDEX))
WITH_NIGHTLIES = LibraryRecord(LibrarySettings("tally", index=INDEX, nightly_index=INDEX))


def search(record, *files):
    """The service stores what it found in this way."""
    with answering(json_page(*files)):
        return record.with_found(look_for_releases(record))


def published(record):
    return [build.version for build in general_library(record).releases.published]


def resolved(record):
    return record.with_releases(replace(each, dependencies=("numpy==2",)) for each in record.releases)


@pytest.mark.parametrize(
    "left",
    [
        [wheel("1.1", yanked=True)],
        [wheel("1.1", yanked="It is broken.")],
        [wheel("1.1", yanked=True), wheel("1.1", filename="tally-1.1.tar.gz")],
        [],
    ],
)
def test_a_release_can_be_yanked_and_restored_with_the_same_dependencies(left):
    known = resolved(search(NEW, wheel("1.0"), wheel("1.1")))
    yanked = search(known, wheel("1.0"), *left)
    assert published(yanked) == ["1.0"]
    assert general_library(yanked).releases.default_ids == ("tally-1.0-cpu",)
    assert search(yanked, wheel("1.0"), *left).releases == yanked.releases
    assert search(yanked, wheel("1.0"), wheel("1.1")).releases == known.releases


def test_a_yank_outlasts_a_late_resolution_and_adding_the_library_again():
    known = search(NEW, wheel("1.0"), wheel("1.1"))
    yanked = search(known, wheel("1.0"))
    assert published(yanked.with_releases(resolved(known).releases)) == ["1.0"]
    assert published(resolved(known).with_releases(yanked.releases)) == ["1.0"]
    assert published(yanked.without_failed_resolutions()) == ["1.0"]


def test_an_empty_page_withdraws_nothing():
    known = search(NEW, wheel("1.0"), wheel("1.1"))
    with answering(json_page()):
        found = look_for_releases(known)
    assert found.problem
    assert found.releases == known.releases


def test_a_pre_release_is_not_withdrawn_by_the_first_release():
    assert published(search(search(NEW, wheel("1.0rc1")), wheel("1.0rc1"), wheel("1.0"))) == ["1.0rc1", "1.0"]


def test_other_links_and_versions_that_follow_no_standard_are_left_out():
    names = ["Tally-1.0-py3-none-any.whl", "other-9.0-py3-none-any.whl", "tally-latest.tar.gz", "Home"]
    links = "".join(f'<a href="{name}">{name}</a>' for name in names)
    with answering(f'{links}<a href="a" data-yanked>tally-2.0-py3-none-any.whl</a>'):
        assert published(look_for_releases(NEW)) == ["1.0"]


def test_the_order_of_the_files_does_not_matter():
    files = [wheel("1.0"), wheel("1.0.0"), wheel("2.dev0-9"), wheel("2.dev0-10")]
    files.append(wheel("2.dev0-10", filename="tally-2.dev0-10-py3-none-linux_x86_64.whl", url="other"))
    found = search(WITH_NIGHTLIES, *files)
    assert search(found, *files[::-1]).releases == found.releases
    assert "dev0-9" not in found.releases[-1].file_url


def test_a_nightly_keeps_its_name_when_only_its_address_changes():
    record = WITH_NIGHTLIES
    for url in "/first.whl", "/second.whl":
        record = resolved(search(record, wheel("1.0"), wheel("2.dev0", url=url, hashes={"sha256": "ab"})))
    [nightly] = record.releases[1:]
    assert (nightly.version, nightly.lacks) == ("2.dev0", None)
    assert nightly.file_url == "http://127.0.0.1/second.whl#sha256=ab"


def test_a_date_always_has_its_full_form():
    [release] = search(NEW, wheel("1.0", **{"upload-time": "0001-01-01T00:00:00Z"})).releases
    assert release.date == "0001-01-01"


def test_the_usual_index_may_have_a_name_and_is_asked_for_json(monkeypatch):
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"ours={INDEX}")
    with answering(json_page(wheel("1.0"))) as send:
        look_for_releases(LibraryRecord(LibrarySettings("tally")))
    [request] = send.call_args.args
    assert request.url == f"{INDEX}/tally/"
    assert "html;q=0.5" in request.headers["Accept"]


@pytest.mark.parametrize("page", ["{", '{"a":' * 100_000, '{"files": 1}'], ids=["cut", "nested", "other"])
def test_a_page_that_cannot_be_read_gets_one_line(page):
    with answering(page), pytest.raises(HostError, match="is it a simple index"):
        look_for_releases(NEW)
