"""A small library with one bug, whose releases are on an index on loopback."""

import json
import secrets

import pytest

from tests.support.commands import run_command
from tests.support.index import PASSWORD, Index

BROKEN = "def total(values):\n    return sum(values) / len(values) * len(values)\n"
MENDED = "def total(values):\n    return sum(values)\n"
REPORT = """\
# total fails for an empty list

```python
>>> total([])
Traceback (most recent call last):
  File "<stdin>", line 1, in <module>
  File "/usr/lib/python3/site-packages/tally/sums.py", line 2, in total
ZeroDivisionError: division by zero
```

tally: 1.0
"""


class Project:
    """Its name differs from its module's. Tests share the cache, so each has another name."""

    def __init__(self, index, folder):
        self.index, self.home, self.name = index, folder / "home", f"py-tally-{secrets.token_hex(3)}"
        self.settings, self.report = folder / "library.toml", folder / "report.md"
        self.settings.write_text(f'name = "{self.name}"\nindex = "{index.url}"\n')
        self.report.write_text(REPORT)

    def files(self, code):
        return {"tally/__init__.py": "", "tally/sums.py": code}

    def publish(self, version, date, code, requires=()):
        self.index.publish(self.name, version, date, code and self.files(code), requires)

    def id(self, version):
        return f"{self.name}-{version}-cpu"

    def run(self, *arguments, **variables):
        done = run_command(self.home, *map(str, arguments), **variables)
        assert PASSWORD not in done.stdout + done.stderr
        return done

    def check(self, *arguments, **variables):
        done = self.run("check", self.report, "--library", self.settings, "--json", *arguments, **variables)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["reports"][0]

    def import_issues(self, *texts, state="open"):
        """They are numbered from 1. Return their paths."""
        paths = [f"/example/{self.name}/issues/{number}" for number in range(1, len(texts) + 1)]
        issues = [
            {
                "number": number,
                "html_url": f"https://github.com{path}",
                "title": "total fails",
                "body": text,
                "state": state,
            }
            for number, (path, text) in enumerate(zip(paths, texts, strict=True), 1)
        ]
        (file := self.report.with_name("issues.json")).write_text(json.dumps(issues))
        assert self.run("import", file).returncode == 0
        return [f"/issues{path.replace('/issues', '')}" for path in paths]


@pytest.fixture
def project(cache, tmp_path):
    with Index(cache) as index:
        yield Project(index, tmp_path)
    for file in cache.glob("libraries/py-tally-*"):
        if any(file.name.startswith(project) for project, *_ in index.files.values()):
            file.unlink()
