"""The manual keeps in step with the code."""

import re

import pytest

from app.settings import Settings
from app.store.queries.issue_list import VIEWS, IssueQuery
from tests.release.interface import ISSUE, ROOT, commands, routes, settings

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text()


def first_cells(pattern):
    """The rows of the reference's tables, by the code in their first cell."""
    rows = re.findall(r"^\| (`.*?`) \|(.*)", REFERENCE, re.M)
    return {
        code: rest for cell, rest in rows for code in re.findall(r"`(.+?)`", cell) if re.match(pattern, code)
    }


def test_the_reference_has_each_command_with_its_flags():
    usages = first_cells("crashgrid ")
    told = {
        re.match(r"crashgrid( [a-z][a-z-]*)+", usage)[0].strip(): set(re.findall(r"--[a-z-]+", usage))
        for usage in usages
    }
    assert told == {name: set(flags) for name, flags in commands().items()}


def test_the_reference_has_each_setting_with_its_default():
    rows = first_cells("CRASHGRID_")
    assert set(rows) == set(settings())
    for name, field in Settings.model_fields.items():
        if isinstance(field.default, bool | int | float | str):
            assert str(field.default).lower() in rows[f"CRASHGRID_{name.upper()}"].split("|")[0], name


def test_the_reference_has_each_route_but_those_of_forms():
    offered = {route.replace(ISSUE, "/ISSUE") for route in routes()}
    assert set(first_cells("GET |POST |DELETE ")) == offered | {"GET /api/openapi.json"}
    assert [name for name in (*VIEWS, *IssueQuery.model_fields) if f"`{name}`" not in REFERENCE] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_what_exists(page):
    text, known = page.read_text(), commands()
    assert set(re.findall(r"CRASHGRID_[A-Z_]+", text)) <= {
        *settings(),
        "CRASHGRID_PORT",
    }  # the last is Compose's
    for line in re.findall(r"(?<![\w/-])crashgrid [a-z][^`#\n]*", "\n".join(code_of(text))):
        flags = next((flags for name, flags in known.items() if f"{line} ".startswith(f"{name} ")), None)
        assert flags is not None, line
        assert set(re.findall(r"--[a-z-]+", line)) <= {*flags, "--help"}, line
    for path in re.findall(r"`((?:app|workers|tests|benchmarks|templates)/[\w./-]*)`", text):
        assert (ROOT / path).exists(), path
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        assert (target := page.parent / file if file else page).exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def code_of(text):
    return re.findall(r"```.*?```|`[^`\n]+`", text, re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
