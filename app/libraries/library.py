"""What a library under test supplies. The defaults serve plain Python, and a library's folder overrides them."""

import ast
import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from re import Pattern
from typing import NamedTuple

from packaging.version import Version

from app.builds.build import WITHDRAWN, Backend, Build, Runtime

Imports = Mapping[str, str]  # the import statement for each name
Names = tuple[str, ...]  # of labels, the likeliest first
# The keys are patterns. A reason quotes their match, so none matches free text.
LabelRules = Mapping[str, Names]

BUILDS_A_COMMIT = "# It builds a commit."  # A script that begins with this line gets the compiler.
NEVER = re.compile("(?!)")


def plain_spelling(name: str) -> str:
    """Prose spells a name freely, as `LeakyReLU` or `leaky_relu`."""
    return name.lower().replace("_", "")


@dataclass(frozen=True)
class Releases:
    prefix: str  # of its releases' ids
    runtime: Callable[[Build], Runtime]  # for a release or an own build
    builds: tuple[Build, ...] = ()  # from old to new
    default_ids: tuple[str, ...] = ()
    default_gpu_id: str | None = None
    dates: Mapping[str, str] = field(default_factory=dict)  # of each version, as YYYY-MM-DD
    has_one_per_series: bool = False  # Then 2.5.1 is run for a report on 2.5.0.
    # The rest is for the releases that are found on an index.
    project: str | None = None  # None if there will be no more
    index: str | None = field(default=None, repr=False)  # None for the usual one
    nightly_index: str | None = field(default=None, repr=False)
    backends: tuple[Backend, ...] = (Backend.CPU,)
    also_installed: Callable[[Version], tuple[str, ...]] = lambda version: ()

    @cached_property
    def usable(self) -> list[Build]:
        """The releases that are not known to be impossible to install."""
        return [build for build in self.published if not self.runtime(build).lacks]

    @cached_property
    def published(self) -> list[Build]:
        """A release that was yanked is left out, unless there is no other."""
        releases = [build for build in self.builds if not build.is_nightly]
        return [build for build in releases if self.runtime(build).lacks != WITHDRAWN] or releases

    @cached_property
    def nightlies(self) -> list[Build]:
        """Those that can be installed."""
        return [build for build in self.builds if build.is_nightly and not self.runtime(build).lacks]

    def newest_on(self, day: datetime) -> str | None:
        published = [version for version, date in self.dates.items() if date <= f"{day:%Y-%m-%d}"]
        return max(published, key=Version, default=None)

    def closest_to(self, version: str) -> list[Build]:
        """Return the builds to run for a report on this version."""
        series = Version(version).release[:2] if self.has_one_per_series else None
        return [
            build for build in self.usable if build.is_release(version) or build.release.release[:2] == series
        ]

    def newest_up_to(self, version: str) -> list[Build]:
        """If all are newer, return the oldest."""
        earlier = [build for build in self.usable if build.release <= Version(version)] or self.usable[:1]
        return [build for build in earlier if build.release == earlier[-1].release]


@dataclass(frozen=True)
class Running:
    """How the library is run in the sandbox."""

    hooks: Path  # the module that `workers/sandbox/inside/tracer.py` loads
    self_test: str  # the script that `workers/builds/self_test.py` runs after each install
    default_env: Mapping[str, str] = field(default_factory=dict)
    # The environment variables that change how it runs.
    variables: Pattern[str] = re.compile(r"(?:OMP|MKL|OPENBLAS|MALLOC)_\w+")
    # For each module, its call that waits for all pending work.
    wait_calls: Mapping[str, str] = field(default_factory=dict)
    synchronous_name: str = ""  # what its users call the mode that raises each error where it happens
    synchronous_env: Mapping[str, str] = field(default_factory=dict)
    synchronous_log: Pattern[str] = NEVER  # what it prints when it starts in that mode
    single_thread_env: Mapping[str, str] = field(default_factory=dict)  # synchronous, and with one thread
    # False if the tracer cannot see some of its calls, such as those of Cython code.
    shows_all_work: bool = True
    needs_compiler: Pattern[str] | None = None  # code that gets the host's C++ compiler
    compiler_modules: tuple[str, ...] = ()  # what the library imports only when it first compiles
    without_avx512: Mapping[str, str] | None = None  # the variables that limit it to AVX2
    preparation: str | None = None  # code that compiles, so that the hooks record the prepared results


@dataclass(frozen=True)
class Compiling:
    """How a script is run with its compiler turned off, or with only its first stages."""

    used_by: Pattern[str]  # code that compiles
    hooks: Path  # the module that `workers/sandbox/inside/tracer.py` loads for such a run
    stages: Mapping[str, str]  # five, in order, each with what that module is told; the first is no compiling
    skips_last_stage: Pattern[str]  # code that may choose another compiler than the usual one
    # Code that compiles in another way too, or that checks that it was compiled.
    defeats_control: Pattern[str]


@dataclass(frozen=True)
class Scripts:
    """How its users write scripts."""

    alias: str  # the usual short name of its package
    imports: Imports  # the names that reporters leave unimported
    # Takes the code, the report's text and the unimported names. Returns each way to import the ambiguous ones.
    guess_imports: Callable[[str, str, Set[str]], list[Imports]]
    used_by: Pattern[str]  # code that uses the library, directly or through another package
    installed: frozenset[str]  # what every script can import, besides the standard library
    # Takes the code and the imports added to it. Returns further imports, and the calls that must follow them.
    setup_for: Callable[[str, Imports], tuple[Imports, list[str]]] = lambda code, imports: ({}, [])
    # They return nothing, so an interactive Python prints nothing.
    silent_calls: frozenset[str] = frozenset({"append", "exit", "help", "print", "seed", "show", "update"})
    # What it prints beside an array's values; the only group is the shape, if any.
    array_note: Pattern[str] = NEVER
    after_recording: Pattern[str] = NEVER  # statements that follow a `with` block that records gradients
    # They come from its test suite, and do not change what a test does.
    test_decorators: Pattern[str] = re.compile(r"(?:unittest\.skip\w*|pytest\.mark\.(?!parametrize)\w+)\b")
    # Takes the code and its tree. Returns code that runs the tests which it only defines, and a note for each change.
    call_tests: Callable[[str, ast.Module], tuple[str, tuple[str, ...]]] = lambda code, tree: (code, ())


@dataclass(frozen=True)
class Needs:
    """Signs that a report needs more than a CPU build. Calls are found in code, and patterns in any text."""

    # The nodes of a script that ask for a GPU.
    find_gpu_uses: Callable[[ast.Module], set[ast.AST]] = lambda tree: set()
    gpu_probes: Pattern[str] = NEVER  # code that asks whether there is a GPU
    gpu_used: Pattern[str] = NEVER  # text that shows that a script with a choice of device chose the GPU
    gpu_mentioned: Pattern[str] = NEVER
    download_calls: frozenset[str] = frozenset()
    read_calls: frozenset[str] = frozenset()
    data_mentioned: Pattern[str] = NEVER
    package_frame: Pattern[str] = NEVER  # the first group is a package that is built on the library
    other_language: Callable[[str], str | None] = lambda text: None
    is_download_option: Callable[[ast.keyword], bool] = lambda keyword: False


@dataclass(frozen=True)
class Adaptations:
    """How a script is changed when the reporter's own code cannot run."""

    to_cpu: Callable[[str], str] = lambda code: code
    # The code to put in place of a call that loads weights.
    without_weights: Callable[[ast.Call], str | None] = lambda call: None
    untrained_helper: str = ""  # the definitions that this code uses


@dataclass(frozen=True)
class Packages:
    """The packages that crashgrid installs for a script. Each is known by the name that scripts import."""

    requirements: Callable[[Build], Mapping[str, tuple[str, ...]]]  # the package's own comes first
    # Code for which the library imports the package itself.
    used_without_import: Mapping[str, Pattern[str]] = field(default_factory=dict)
    excluded: tuple[str, ...] = ()  # never installed, although a package depends on them
    # These link to the library's native code, so they come from the same place as the build.
    linked: tuple[str, ...] = ()
    # For a package whose import proves too little.
    self_tests: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Template:
    """The forms that issues take in its repository."""

    lines: Pattern[str] = NEVER  # the instructions that reporters leave in
    notice_titles: Pattern[str] | None = None  # Such an issue steers its CI, and reports no defect.
    request_tags: Pattern[str] | None = None  # in the title of a request, a question or a tracking issue
    request_headings: Pattern[str] | None = None  # of the templates that are not for bugs
    bug_marks: Pattern[str] | None = None  # a tag in the title, or a heading of the templates for bugs
    task_list: Pattern[str] | None = None  # None if its templates have check boxes themselves
    bots: frozenset[str] = frozenset()  # in lower case; GitHub lists these accounts as people


@dataclass(frozen=True)
class Versions:
    """How reports write its version. In each pattern, the first group is the version."""

    from_tools: tuple[Pattern[str], ...]
    after_name: Pattern[str]
    bare: Pattern[str]
    other_products: Pattern[str]  # a bare version after one of these is not the library's


class Check(NamedTuple):
    """An error from the library's native code, as one line shows it."""

    message: str
    is_printed: bool  # otherwise a person quoted it, or it is only a log message
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Traces:
    """The grammar of its errors and frames, and which parts of them identify a bug."""

    error_class: str | None = None  # what stands before the colon of a failed check
    check_prefix: str = "Check failed"  # the words that begin a failed check
    # Takes a line, whether a traceback comes before it, and whether a neighbouring line calls it fatal.
    read_check: Callable[[str, bool, bool], Check | None] = lambda line, after_calls, is_fatal: None
    # Takes a log, and removes what the library puts around its errors.
    unwrap: Callable[[str], str] = lambda log: log
    # Its native code raises these straight into a script's frame. If it has any, a check is never one of them.
    native_errors: frozenset[str] = frozenset()
    wrapper_messages: Pattern[str] = NEVER  # the words of errors that only say that another error happened
    signal_handler_file: str = ""  # a check from this file reports a signal
    frame_formats: tuple[Pattern[str], ...] = ()  # with the groups of `app/failures/parse/frames.py`
    namespace: str = ""
    noise_frames: Pattern[str] = NEVER  # they appear in many traces, and identify no bug
    misleading_frames: frozenset[str] = frozenset()  # names that a trace gives to frames of other functions
    source_files: Pattern[str] = NEVER  # its Python files, outside any site-packages folder
    operator_files: Pattern[str] = NEVER  # Python files whose functions are operators
    # An asynchronous error appears in these, long after its operator ran.
    waiting_calls: frozenset[str] = frozenset()
    wrapper_calls: frozenset[str] = frozenset()  # they only pass a call on to native code
    graph_calls: frozenset[str] = frozenset()  # they run a whole graph, and so name no operator
    operator_in_message: Pattern[str] = NEVER
    changing_words: Pattern[str] = NEVER  # parts of a message that differ between scripts with the same bug
    # Many operators print these, so the source file is part of the error.
    macro_messages: Pattern[str] = NEVER
    generic_messages: Pattern[str] = NEVER  # without an operator, these identify no bug
    advice: Pattern[str] = NEVER  # lines of its messages that suggest setting an environment variable
    limit_messages: Pattern[str] | None = None  # Each states a known limit, which unrelated bugs run into.
    reraising_calls: frozenset[str] = frozenset()  # they raise the errors of many other places
    # Takes an error's line and the lines after it. Returns its `Failure.code` and its `Failure.subject`.
    read_identity: Callable[[list[str]], tuple[str | None, str]] = lambda lines: (None, "")


@dataclass(frozen=True)
class Signs:
    """Errors that are about the build or the host. They add to the patterns in `app/runs/signs.py`."""

    no_gpu: str = NEVER.pattern
    missing_file: str = NEVER.pattern
    out_of_memory: str = NEVER.pattern
    missing_api: str = NEVER.pattern
    missing_feature: Pattern[str] = NEVER  # the last group that matched is the build option
    # An assertion with these names guards a script, and checks no result.
    asks_about_build: str = NEVER.pattern
    # For each pattern, the end of the sentence "It needs …".
    other_needs: Mapping[str, str] = field(default_factory=dict)
    # Likewise, for what a GPU build says about the host's card or driver.
    gpu_needs: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Operators:
    """The names of its operators and types in scripts, source files and commit messages."""

    names: frozenset[str] = frozenset()  # of all its operators and layers, in `plain_spelling`
    name_affixes: str = "_"  # a pattern for what `canonical_name` removes from a name in lower case
    nicknames: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # for each canonical name
    layers: Mapping[str, str] = field(
        default_factory=dict
    )  # the operator that runs, for each pattern of calls
    common_calls: frozenset[str] = frozenset()  # nearly every script has these, so they point to no commit
    supporting_calls: frozenset[str] = frozenset()  # they mostly prepare an input or sum up a result
    dtypes: Pattern[str] = NEVER  # the names of types in code
    dtypes_in_errors: Mapping[str, str] = field(default_factory=dict)  # the type that each pattern means
    are_words: bool = False  # Then any of the names may be plain English.

    def canonical_name(self, name: str) -> str:
        return re.sub(self.name_affixes, "", name.lower())

    def behind_call(self, called: str) -> str:
        """Return the operator that a layer or function runs."""
        return next((name for layer, name in self.layers.items() if re.fullmatch(layer, called)), called)

    def dtypes_in(self, code: str, error: str) -> tuple[str, ...]:
        """Leave out float32, because every kernel supports it."""
        named = [dtype for sign, dtype in self.dtypes_in_errors.items() if re.search(sign, error)]
        return tuple(sorted({*self.dtypes.findall(code), *named} - {"float32"}))

    def spellings(self, name: str) -> set[str]:
        canonical = self.canonical_name(name)
        return {canonical, *self.nicknames.get(canonical, ())}


@dataclass(frozen=True)
class Sources:
    """The layout of its repository."""

    shipped_folders: tuple[str, ...]  # only a commit to these can change a wheel
    package_folder: str
    tags_of: Callable[[str], tuple[str, ...]] = lambda version: (f"v{version}",)  # the names that it may have
    version_file: str = ""
    # Where building the tree leaves the native library. With none, an own build must be given as a wheel.
    built_libraries: tuple[str, ...] = ()
    backend_files: Mapping[Backend, str] = field(default_factory=dict)  # a pattern for the paths of each
    file_affixes: str = r"(?<=.)\.[^.]+$"  # a pattern for what `unit_of` removes from a file's name
    operator_files: tuple[str, ...] = ("*.py",)
    # git and Python both read this pattern, and its last group is the operator.
    registration: str = r"^(def|class) ([A-Za-z_][A-Za-z0-9_]*)"

    def backend_of(self, path: str) -> Backend | None:
        """Return the only backend that compiles this file."""
        return next((backend for backend, sign in self.backend_files.items() if re.search(sign, path)), None)

    def unit_of(self, path: str) -> str:
        """Return the same name for all files of an operator."""
        return re.sub(self.file_affixes, "", path.rpartition("/")[2])


@dataclass(frozen=True)
class RegressionTests:
    """What stands around the checks of an exported test. `app/export/pytest_file.py` fills in the braces."""

    imports: str = "import pytest\n"
    standard_modules: tuple[str, ...] = ()
    # The first line of the function with the checks, which takes the folder `tmp_path`.
    signature: str = "{marks}def test_{name}({parameters}):"
    ending: str = ""


@dataclass(frozen=True)
class Labels:
    """The labels of its repository that each kind of evidence suggests."""

    stages: Mapping[str, Names]  # for each stage of compiling but the first
    compiling: Names  # for a script that compiles, while its stage is not known
    features: LabelRules  # what a script uses, or the module of an innermost frame; the first match counts
    # Likewise, but many scripts use these in passing, so a use counts only with no other clue.
    places: LabelRules
    operators: LabelRules  # for the whole of a canonical name
    backends: Mapping[Backend, Names]  # for a defect that only this backend has
    signal: Names
    wrong_result: Names
    missing_error: Names
    regression: Names


@dataclass(frozen=True, eq=False, kw_only=True)
class Library:
    name: str  # as it is stored
    title: str  # as people write it
    package: str  # as scripts import it
    native_library: str | None = None  # the file in that package
    repositories: tuple[str, ...]  # in lower case, the current name first
    recognized_by: tuple[Pattern[str], ...]  # one for each kind of sign that a text is about it
    hinted_by: tuple[Pattern[str], ...]  # likewise, but reports on other libraries have them too
    samples: Path | None = None  # the folder of the reports for `serve --demo`
    releases: Releases
    running: Running
    scripts: Scripts
    needs: Needs = field(default_factory=Needs)
    adaptations: Adaptations = field(default_factory=Adaptations)
    packages: Packages
    template: Template = field(default_factory=Template)
    versions: Versions
    traces: Traces
    signs: Signs = field(default_factory=Signs)
    operators: Operators
    sources: Sources
    regression_tests: RegressionTests = field(default_factory=RegressionTests)
    compiling: Compiling | None = None
    labels: Labels | None = None
    clone: Path | None = None
    builds_commits: bool = False  # It has a clone, and either a build command or only Python code.
    build_command: str = ""
    build_packages: tuple[str, ...] = ()

    @property
    def url(self) -> str | None:
        return f"https://github.com/{self.repositories[0]}" if self.repositories else None

    @property
    def newest_python(self) -> Version:
        pythons = (Version(self.releases.runtime(build).python) for build in self.releases.usable)
        return max(pythons, default=Version("3.13"))

    def is_synchronous(self, env: Mapping[str, str]) -> bool:
        return self.running.synchronous_env.items() <= env.items()
