"""Reads a library's import name and repository from its wheel, and its exported names from the installed package."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import Distribution, distributions
from pathlib import Path

from app.builds.build import Build
from app.errors import HostError, InputError
from app.libraries.record import Contents
from app.libraries.registry import LIBRARIES, RECORDS, register, runtime_of
from app.reports.script import Script
from workers.builds.folders import make_shared_folder
from workers.builds.wheels import unpack_wheels
from workers.gpu.pool import UnsupportedBuild
from workers.sandbox.environment import Environment
from workers.sandbox.limits import Limits
from workers.sandbox.run import run_script

MAX_TRIES = 3  # releases, from the newest back
_REPOSITORY = re.compile(r"github\.com/(?!sponsors/|orgs/)([\w.-]+/[\w.-]+?)(?:\.git)?(?:[/#]|$)")


def read_contents(cache: Path, name: str, install: Callable[[Path, Build], Environment]) -> Contents:
    builds, errors = LIBRARIES[name].releases.usable[::-1][:MAX_TRIES], []
    for build in builds:
        contents = _read_wheel(cache, build)
        register(replace(RECORDS[name], contents=contents))  # The self-test needs the import name.
        try:
            return _with_installed(contents, install(cache, build))
        except UnsupportedBuild as error:
            errors.append(error)
    raise HostError(str(errors[0]) if errors else f"no release of {name} can be installed")


def _read_wheel(cache: Path, build: Build) -> Contents:
    make_shared_folder(cache)
    make_shared_folder(downloads := cache / "downloads")
    with tempfile.TemporaryDirectory(dir=downloads) as name:
        site = Path(name, "site")
        unpack_wheels([build.wheel], runtime_of(build), site, Path(name, "downloads"))
        wheel = next(iter(distributions(path=[str(site)])))
        modules, files = _count_modules(wheel), [str(file) for file in wheel.files or ()]
        links = [*wheel.metadata.get_all("Home-page", []), *wheel.metadata.get_all("Project-URL", [])]
    own = re.sub(r"\W", "_", build.library)
    # A project that has changed its import name, as from `attr` to `attrs`, keeps its code in the larger module.
    module = RECORDS[build.library].settings.module or max(
        modules,
        key=lambda each: (own.startswith(each.lower()), not each.startswith("_"), modules[each]),
        default=None,
    )
    if module not in modules:
        choices = f"its modules are {', '.join(sorted(modules))}" if modules else "it has none"
        raise InputError(f"the wheel of {build.id} does not have the module {module or own}: {choices}")
    repositories = Counter(match[1] for link in links if (match := _REPOSITORY.search(link)))
    return Contents(
        build.version,
        str(module),
        tuple(repository for repository, _ in repositories.most_common(1)),
        sibling_modules=tuple(each for each in sorted(modules) if each != module and each[0] != "_"),
        has_native_code=any(file.endswith(".so") for file in files),
        is_one_file=f"{module}.py" in files,
    )


def _count_modules(wheel: Distribution) -> Counter[str]:
    """Return how many files each top-level module has."""
    files = (file for file in wheel.files or () if file.suffix in (".py", ".so"))
    tops = (file.parts[0] if file.parts[1:] else file.name.partition(".")[0] for file in files)
    return Counter(top for top in tops if top.isidentifier() and top.isascii())


def _with_installed(contents: Contents, environment: Environment) -> Contents:
    code = Path(__file__).with_name("list_exports.py").read_text()
    outcome = run_script(environment, Script(code, args=[contents.module]), Limits(seconds=180))
    if not (answer := re.search(r"(?m)^exports (\{.*\})$", outcome.output)):
        cause = outcome.error or outcome.limit or outcome.signal or "it gave no list"
        raise HostError(f"could not list the names of {environment.build.id}: {cause}")
    # These go into scripts as code.
    exports = {
        module: " ".join(filter(str.isidentifier, names.split()))
        for module, names in json.loads(answer[1]).items()
        if all(map(str.isidentifier, module.split(".")))
    }
    wheels = distributions(path=[str(environment.site)])
    modules = {module for wheel in wheels for module in _count_modules(wheel)}
    return replace(contents, exports=exports, other_modules=tuple(sorted(modules - {contents.module})))
