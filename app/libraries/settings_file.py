"""Reads what an operator gives for a library: the name of a project, or a TOML file."""

import ast
import re
import tomllib
from dataclasses import fields, replace
from pathlib import Path

from packaging.utils import InvalidName, canonicalize_name
from pydantic import TypeAdapter, ValidationError

from app.errors import InputError
from app.libraries.package_list import read_package_list
from app.libraries.record import LibrarySettings
from app.libraries.registry import BUILT_IN

# With one of the signs that this refuses, a part of the password would be taken for the host, and be shown.
_ADDRESS = re.compile(
    r"https?://(?:[\w.~%!$&'()*+,;=:@-]*@)?(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?(?:/[^\s@]*)?", re.A
)


def is_file(given: str) -> bool:
    return given.lower().endswith(".toml")


def read_library_settings(given: str) -> LibrarySettings:
    if not is_file(given):
        return LibrarySettings(library_name(given))
    try:
        settings = _checked(tomllib.loads(Path(given).read_text("utf-8-sig")))
        return with_clone(settings, settings.clone and Path(given).parent / Path(settings.clone).expanduser())
    except OSError as error:
        raise InputError(f"{given}: {error.strerror}") from None
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].lower().replace("tuple", "list")
        raise InputError(f"{given}: `{problem['loc'][0]}`: {message}") from None
    except UnicodeDecodeError:
        raise InputError(f"{given}: it is not UTF-8 text, as TOML must be") from None
    except (RecursionError, MemoryError):  # Python's parser raises either.
        raise InputError(f"{given}: it is nested too deeply") from None
    except (ValueError, InputError, RuntimeError) as error:  # The last is for `~NAME` with no such user.
        raise InputError(f"{given}: {error}") from None


def with_clone(settings: LibrarySettings, clone: Path | str | None) -> LibrarySettings:
    return replace(settings, clone=str(Path(clone).resolve())) if clone else settings


def library_name(given: str) -> str:
    """A built-in library may also be given by the name of its project."""
    try:
        name = canonicalize_name(given, validate=True)
    except InvalidName:
        raise InputError(
            f"{given[:60]!r} is not the name of a project, or of a file that ends in .toml"
        ) from None
    return next((each.name for each in BUILT_IN.values() if each.releases.project == name), name)


def check_repository(name: str) -> str:
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", name, re.A):
        raise InputError(f"the repository {name[:80]!r} is not OWNER/NAME")
    return name


def _checked(values: dict[str, object]) -> LibrarySettings:
    keys = [each.name for each in fields(LibrarySettings)]
    if unknown := sorted(values.keys() - keys):
        raise InputError(f"`{unknown[0][:40]}` is not a key; the keys are {', '.join(keys)}")
    settings = TypeAdapter(LibrarySettings).validate_python(values)
    settings = replace(settings, name=library_name(settings.name))
    for repository in settings.repositories:
        check_repository(repository)
    read_package_list([*settings.packages, *settings.build_packages])
    if settings.module is not None and not settings.module.isidentifier():
        raise InputError("`module` must be the name of a top-level module")
    for key, url in {"index": settings.index, "nightly_index": settings.nightly_index}.items():
        if url is not None and not _ADDRESS.fullmatch(url):
            raise InputError(
                f"`{key}` must be an http or https address, with any signs in its password percent-encoded"
            )
    try:
        ast.parse(settings.prelude)
    except SyntaxError as error:
        raise InputError(f"line {error.lineno} of `prelude` is not valid Python: {error.msg}") from None
    fixed = sorted(values.keys() & {"module", "prelude", "packages", "build", "build_packages"})
    if settings.name in BUILT_IN and fixed:
        raise InputError(f"{settings.name} is built in, so `{fixed[0]}` cannot be set")
    return settings
