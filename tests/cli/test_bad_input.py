"""Each bad file gets one clear line, and the good ones are still handled."""

import json
import os

import pytest

from tests.support.reports import github


@pytest.mark.parametrize("command", ["check", "import"])
def test_bad_files_among_good_ones(crashgrid, write, tmp_path, command):
    os.truncate(export := write("export.json", "[{" + " " * 10_000), 257 * 2**20)
    (folder := tmp_path / "folder").mkdir()
    bad = {
        tmp_path / "missing.md": "no such file",
        folder: "this folder has no reports",
        write("empty.md", ""): "it is empty",
        write("picture.png", b"\x89PNG\r\n\x1a\n\0\0"): "binary",
        write("latin.md", b"caf\xe9"): "not UTF-8",
        write("long.md", "x" * 262_145): "262,144 bytes",
        write("huge.md", "x" * (8 * 2**20 + 1)): "limit of 8 MB",
        export: "limit of 256 MB",
        write("other.json", {"name": "a package"}): "not a GitHub issue",
        write("cut.json", f'[{json.dumps(github(1))}, {{"title": '): "broken JSON after item 1",
    }
    result = crashgrid(command, *bad, write("good.json", github(2)))
    assert result.returncode == 1
    for line, (file, words) in zip(result.stderr.splitlines(), bad.items(), strict=True):
        assert line.startswith(f"crashgrid: {file}: ")
        assert words in line
    assert "Crash 1" in result.stdout
    assert "Crash 2" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "--json", "--build", "1.9.1-cpu"], "that version has 1.9.1-mkldnn"),
        (["check", "--json", "--build", "2.14.1-mkldnn"], "that version has torch-2.14.1-cpu"),
        (["import", "--repo", "nets"], "OWNER/NAME"),
    ],
)
def test_a_bad_option(crashgrid, write, arguments, words):
    result = crashgrid(*arguments, write("good.json", github(1)))
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert words in result.stderr


@pytest.mark.parametrize("command", ["check", "import"])
def test_a_file_name_need_not_be_utf8(crashgrid, write, command):
    result = crashgrid(command, write(os.fsdecode(b"caf\xe9.md"), "> It crashes."))
    assert (result.returncode, result.stderr) == (0, "")
    assert "caf" in result.stdout
