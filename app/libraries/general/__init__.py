"""Makes a Library of any project on a package index, from its record alone."""

import functools
import re
from pathlib import Path

from packaging.requirements import Requirement

from app.libraries.found_releases import own_runtime, with_found
from app.libraries.general import usual
from app.libraries.general.scripts import scripts_of, short_names_of
from app.libraries.general.versions import versions_of
from app.libraries.library import (
    BUILDS_A_COMMIT,
    Library,
    Operators,
    Packages,
    Releases,
    Running,
    Sources,
    Traces,
    plain_spelling,
)
from app.libraries.package_list import read_package_list
from app.libraries.record import Contents, LibraryRecord

# Native code has no frames, so these errors appear to come from the line that called it.
_NATIVE_ERRORS = "IndexError OverflowError RuntimeError SystemError TypeError ValueError PanicException"


def general_library(record: LibraryRecord) -> Library:
    settings, name = record.settings, record.settings.name
    contents = record.contents or Contents("", settings.module or re.sub(r"\W", "_", name))
    module, short_names = contents.module, short_names_of(contents.module)
    added = {module: (requirement,) for module, requirement in read_package_list(settings.packages).items()}
    supplied = {
        each: listed
        for each, listed in (usual.PACKAGES | added).items()
        if each != module and Requirement(listed[0]).name != name
    }
    scripts = scripts_of(contents, settings.prelude, supplied.keys())
    versions = versions_of({name, module.lower()}, short_names)
    exported = (each for names in contents.exports.values() for each in names.split())
    releases = Releases(f"{name}-", functools.partial(own_runtime, record=record), project=name)
    is_plain_package = not (contents.has_native_code or contents.is_one_file)
    return Library(
        name=name,
        title=name,
        package=module,
        repositories=tuple(each.lower() for each in settings.repositories or contents.repositories),
        recognized_by=(
            re.compile(rf"(?:import|from) {module}\b"),
            re.compile(rf"\b(?:{'|'.join([module, *short_names])})\.\w+[.(]"),
            re.compile(rf"[/\\]{module}[/\\]"),
            versions.after_name,
        ),
        hinted_by=(re.compile(rf"(?i)\b{re.escape(name)}\b"),),
        releases=with_found(releases, record),
        running=Running(
            hooks=Path(__file__).with_name("sandbox_hooks.py"),
            self_test=f'import {module}\nprint(\'{{"backend": "cpu"}}\')\n',
            default_env={"HARNESS_PACKAGE": module, "MPLBACKEND": "Agg", "OMP_NUM_THREADS": "2"},
            shows_all_work=is_plain_package,
            needs_compiler=re.compile(rf"\A{BUILDS_A_COMMIT}") if settings.build else None,
        ),
        scripts=scripts,
        clone=Path(settings.clone) if settings.clone else None,
        builds_commits=bool(settings.clone and (settings.build or is_plain_package)),
        build_command=settings.build,
        build_packages=settings.build_packages,
        packages=Packages(lambda build: supplied, usual.USED_WITHOUT_IMPORT, excluded=(name,)),
        versions=versions,
        traces=Traces(
            source_files=re.compile(rf"(?:^|/){module}/(?:\w+/)*\w+\.p(?:y|yx|xi)$"),
            native_errors=frozenset(_NATIVE_ERRORS.split() if contents.has_native_code else ()),
        ),
        operators=Operators(frozenset(map(plain_spelling, exported)), are_words=True),
        sources=Sources(
            tags_of=lambda version: (f"v{version}", version, f"{name}-{version}"),
            shipped_folders=(f"{module}/", "src/", "lib/"),
            package_folder=module,
        ),
    )
