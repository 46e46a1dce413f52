"""The code outside a library's folder asks the library, and knows nothing of MXNet by itself."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from app.libraries.library import Check
from app.libraries.mxnet import MXNET
from app.libraries.registry import LIBRARIES, library_of
from app.reports.edits import read_failure
from app.reports.issue import Issue
from app.reports.read import read_report
from app.runs.observation import observe
from app.verdicts.cells.judge import judge
from app.verdicts.cells.reasons import describe_reason
from app.verdicts.oracles.fails import Fails
from tests.support.outcomes import made_up_outcome

ROOT = Path(__file__).parents[2]
BODY = """With toynet 1.5.1:

```python
tn.ones(3).fold()
```

```
ToyError! too flat to fold
```
"""


@pytest.fixture
def toynet(monkeypatch):
    """It differs from MXNet in its names, its imports and the grammar of its errors."""

    def read_check(line, after_calls, is_announced):
        return Check(line.removeprefix("ToyError! "), True) if line.startswith("ToyError! ") else None

    library = replace(
        MXNET,
        name="toynet",
        title="ToyNet",
        package="toynet",
        repositories=("acme/toynet",),
        scripts=replace(
            MXNET.scripts,
            imports={"tn": "import toynet as tn"},
            used_by=re.compile("toynet"),
            installed={"toynet"},
        ),
        traces=replace(MXNET.traces, read_check=read_check),
    )
    monkeypatch.setitem(LIBRARIES, library.name, library)
    return library


def test_a_report_is_read_by_the_library_of_its_repository(toynet):
    report = read_report(Issue("A crash", BODY, repository="Acme/ToyNet"))
    assert (library_of(report), library_of(report.failure)) == (toynet, toynet)
    assert (report.failure.kind, report.failure.message) == ("check", "too flat to fold")
    assert report.likeliest.script.code == "import toynet as tn\n\ntn.ones(3).fold()\n"
    assert report.likeliest.needs == set()

    elsewhere = read_report(Issue("A crash", BODY, repository="acme/nets"))
    assert (library_of(elsewhere), elsewhere.failure, elsewhere.candidates) == (MXNET, None, ())


def test_an_outcome_is_judged_by_its_own_library(toynet):
    expected = Fails((read_failure("ToyError! too flat to fold", toynet),))

    def judged(**fields):
        return judge(observe(made_up_outcome(exit_code=1, library="toynet", **fields)), expected)

    assert judged(output="ToyError! too flat to fold", imported=True).verdict == "reproduced"
    assert judged(output="AttributeError: module 'toynet' has no attribute 'ones'").verdict == "incompatible"
    assert describe_reason(judged()) == "It ended without importing ToyNet."


def files_naming(names):
    files = [
        path
        for top in ("app", "workers", "templates")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".py", ".html")
    ]
    return {str(path.relative_to(ROOT)) for path in files if re.search(f"(?i){names}", path.read_text())}


@pytest.mark.parametrize("names", ["mxnet|dmlc|naiveengine", r"pytorch_|torch\.|\baten\b"])
def test_few_source_files_outside_the_libraries_name_one(names):
    assert {name for name in files_naming(names) if not name.startswith("app/libraries/")} == {
        "app/settings.py"
    }


def test_only_pytorchs_folder_names_its_compiler():
    naming = files_naming(
        r"dynamo|inductor|aot_?(?:eager|autograd|dispatch)|torch\.compile|graph break|\bpt2\b"
    )
    assert {tuple(name.split("/")[:3]) for name in naming} == {("app", "libraries", "pytorch")}
