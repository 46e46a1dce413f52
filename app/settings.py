"""Reads each setting from the environment variable CRASHGRID_<NAME>."""

import difflib
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, get_args

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, TypeAdapter, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.errors import InputError
from app.libraries.library import Library
from app.libraries.package_list import read_package_list
from app.libraries.registry import DEMO_LIBRARY, RELEASES, is_release_id

# `serve` writes these files in the home.
API_TOKEN_FILE, AGENT_TOKEN_FILE, ADDRESS_FILE = "api-token", "agent-token", "address"


def _split_words(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _check_release_ids(ids: list[str]) -> list[str]:
    """Reject unknown releases. Any other id may name an own build, which only the database can confirm."""
    prefix = re.compile(r"[a-z].*?-\d")  # Such a release may be on an index.
    return [
        RELEASES.find(each).id if is_release_id(each) and not prefix.match(each) else each for each in ids
    ]


def _check_packages(entries: list[str]) -> list[str]:
    read_package_list(entries)
    return entries


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
Url = Annotated[str, AfterValidator(lambda url: str(TypeAdapter(HttpUrl).validate_python(url)).rstrip("/"))]
SandboxChoice = Literal["auto", "bubblewrap", "landlock"]
WordList = Annotated[list[str], NoDecode, BeforeValidator(_split_words)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CRASHGRID_", env_ignore_empty=True)

    home: Folder = Field(default_factory=lambda: platformdirs.user_data_path("crashgrid"))
    cache: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("crashgrid"))
    cache_gb: float = Field(default=20, gt=0)  # for builds, their CUDA toolkits, and packages
    builds: Annotated[WordList, AfterValidator(_check_release_ids)] = []
    packages: Annotated[WordList, AfterValidator(_check_packages)] = []  # added to the library's list
    database_url: str | None = None
    redis_url: str | None = None
    api_token: SecretStr | None = None
    agent_token: SecretStr | None = None
    agent_reads_hidden: bool = False
    agent_runs_per_hour: int = Field(default=200, ge=1)
    public_landlock_logs: bool = False
    public_url: Url | None = None
    allowed_hosts: WordList = []
    concurrency: int = Field(default_factory=lambda: min(usable_cores(), 8), ge=1)
    sandbox: SandboxChoice = "auto"
    timeout: float = Field(default=60, gt=0, le=86_400)
    memory_mb: int = Field(default=4096, ge=256)
    release_minutes: float = Field(default=60, ge=0)  # how often an index is asked for new releases
    nightly_issues: int = Field(default=500, ge=0)  # how many issues of a library run again on a new nightly
    narrow: bool = True  # also run the releases between a failing build and a passing one
    minimize_seconds: float = Field(default=45, gt=0, le=86_400)
    lease_seconds: float = Field(default=30, ge=3)
    heartbeat_file: Path | None = None  # a healthy worker touches this file every few seconds
    mxnet_clone: Folder | None = None  # a git clone of MXNet, in which suspect commits are found
    pytorch_clone: Folder | None = None

    webhook_secret: SecretStr | None = None
    github_token: SecretStr | None = None
    github_app_id: str | None = None
    github_app_key: SecretStr | None = None  # the text of its private key, or the path of that file
    github_api_url: Url = "https://api.github.com"
    github_url: Url = "https://github.com"
    github_client_id: str | None = None
    github_client_secret: SecretStr | None = None
    github_comment: bool = False
    sync_minutes: float = Field(default=15, ge=0)
    require_approval: bool = False
    author_runs_per_hour: int = Field(default=150, ge=1)

    model: str | None = Field(default=None, pattern=r"^[\w-]+:\S+$")  # PROVIDER:NAME
    model_url: SecretStr | None = None  # It may hold a password.
    model_key: SecretStr | None = None
    model_reads_hidden: bool = False
    model_timeout: float = Field(default=300, gt=0, le=3600)  # for one reply
    model_tries: int = Field(default=10, ge=2)  # for one draft, with its control
    model_tokens_per_issue: int = Field(default=200_000, ge=1)
    model_tokens_per_day: int = Field(default=2_000_000, ge=1)

    @property
    def default_build_ids(self) -> Sequence[str]:
        return self.builds or DEMO_LIBRARY.releases.default_ids

    @property
    def has_github_access(self) -> bool:
        return bool(self.github_token or self.github_app_id)

    def clone_of(self, library: Library) -> Path | None:
        clone: Path | None = getattr(self, clone_setting_name(library), None)
        return clone or library.clone


def clone_setting_name(library: Library) -> str:
    return f"{library.name}_clone"


def env_variable_name(setting: str) -> str:
    return f"CRASHGRID_{setting.upper()}"


# A process that runs untrusted scripts does not need these variables, so it does not get them.
SECRET_VARIABLES = {"GH_TOKEN", "GITHUB_TOKEN"} | {
    env_variable_name(name)
    for name, field in Settings.model_fields.items()
    if SecretStr in get_args(field.annotation)
}


def without_secrets(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if name.upper() not in SECRET_VARIABLES}


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{env_variable_name(str(problem['loc'][0]))}: {problem['msg']}") from None
    except InputError as error:
        raise InputError(f"CRASHGRID_BUILDS: {error}") from None


def misspelling_warnings() -> list[str]:
    known = [name.upper() for name in Settings.model_fields]
    variables = [name for name in map(str.upper, os.environ) if name.startswith("CRASHGRID_")]
    given = [name.removeprefix("CRASHGRID_") for name in variables]
    return [
        f"CRASHGRID_{name} is not a setting; did you mean CRASHGRID_{closest}?"
        for name in given
        if name not in known
        for closest in difflib.get_close_matches(name, known, n=1, cutoff=0.75)
    ]
