"""Declares the commands and their flags. Each command imports its code when called, so `--help` is quick."""

import io
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from app.errors import CrashgridError, InputError

if TYPE_CHECKING:
    from app.settings import Settings

cli = Typer(
    help="Runs the scripts in bug reports on real builds, and shows where each crash still happens.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
builds = Typer(help="List, install, add and remove builds.", no_args_is_help=True)
cli.add_typer(builds, name="builds")
libraries = Typer(help="Add, list and remove the dashboard's libraries.", no_args_is_help=True)
cli.add_typer(libraries, name="libraries")

_FORMATS = "Markdown or text, a .py script, a notification mail, or GitHub JSON."

Repeated = list[str] | None  # a flag that may be given many times
Files = Annotated[
    list[Path], Argument(metavar="FILE...", readable=False, help=f"Reports, or folders of them: {_FORMATS}")
]
File = Annotated[Path, Argument(metavar="FILE", readable=False, help=f"One report: {_FORMATS}")]
BuildIds = Annotated[Repeated, Option(metavar="ID", help="Run on this build. Can be repeated.")]
LibraryName = Annotated[
    str | None,
    Option(
        metavar="NAME", help="Read each report as one about this project of the package index, or TOML file."
    ),
]
ClonePath = Annotated[
    Path | None, Option(metavar="PATH", help="A git clone of the library, for its commits.")
]
Yes = Annotated[bool, Option("--yes", help="Do not ask for confirmation.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def _settings() -> "Settings":
    from app.settings import load_settings, misspelling_warnings

    for warning in misspelling_warnings():
        print(f"crashgrid: {warning}", file=sys.stderr)
    return load_settings()


def _library(settings: "Settings", given: str | None, clone: Path | None = None) -> str | None:
    from app.cli.chosen_library import choose_library

    return choose_library(settings, given, clone)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"crashgrid {version('crashgrid')}")
        raise Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@cli.command()
def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="Use 0 for any free port.")] = 8000,
    demo: Annotated[bool, Option("--demo", help="Load sample reports first.")] = False,
    library: Annotated[str | None, Option(metavar="NAME", help="The library of the samples.")] = None,
    no_workers: Annotated[bool, Option("--no-workers", help="Do not start the workers.")] = False,
) -> None:
    """Start the dashboard, its queue and workers. With --no-workers, run `worker` and `triage` yourself."""
    from app.cli.commands.serve import serve
    from app.libraries.registry import BUILT_IN, DEMO_LIBRARY
    from app.libraries.settings_file import read_library_settings

    name = read_library_settings(library).name if library else DEMO_LIBRARY.name
    if name not in BUILT_IN:
        raise InputError(f"only {' and '.join(BUILT_IN)} have samples; `crashgrid libraries add` adds {name}")
    samples = BUILT_IN[name].samples if demo else None
    serve(_settings(), host, port, samples, not no_workers)


@cli.command()
def worker(
    backend: Annotated[list[str], Option(metavar="B", help="cpu, mkldnn or gpu. Can be repeated.")],
) -> None:
    """Run scripts for a dashboard on another host."""
    from app.cli.commands.workers import run_script_worker

    run_script_worker(_settings(), backend)


@cli.command()
def triage() -> None:
    """Run the background jobs for `serve --no-workers`."""
    from app.cli.commands.workers import run_triage_worker

    run_triage_worker(_settings())


@cli.command()
def mcp(
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="The dashboard's address, if it is on another host.")
    ] = None,
) -> None:
    """Serve a coding agent over MCP, on standard input and output. It may read, try and propose."""
    from app.agent.dashboard import Dashboard
    from app.agent.server import create_server

    create_server(Dashboard(_settings(), url)).run()


@cli.command()
def check(
    files: Files,
    build: BuildIds = None,
    timeout: Annotated[
        float | None, Option(metavar="S", min=0.1, max=86_400, help="The time limit of each run, in seconds.")
    ] = None,
    as_json: AsJson = False,
    library: LibraryName = None,
    bisect: Annotated[
        bool, Option("--bisect", help="Narrow each change to a release, a nightly or a commit.")
    ] = False,
    clone: ClonePath = None,
    draft: Annotated[
        bool, Option("--draft", help="Ask CRASHGRID_MODEL for a script where no run shows a claim.")
    ] = False,
    env: Annotated[Repeated, Option(metavar="NAME=VALUE", help="Set a variable. Can be repeated.")] = None,
    arg: Annotated[Repeated, Option(metavar="A", help="Pass A to the script. Can be repeated.")] = None,
    attach: Annotated[
        list[Path] | None,
        Option(metavar="PATH", readable=False, help="Put this file in the script's folder. Can be repeated."),
    ] = None,
    expect: Annotated[
        str, Option(metavar="TEXT", help="The failure to look for: its last line, or a signal.")
    ] = "",
    wrong: Annotated[str, Option(metavar="TEXT", help="The output that shows the bug.")] = "",
    right: Annotated[str, Option(metavar="TEXT", help="The output or the error that is right.")] = "",
    logs: Annotated[bool, Option("--logs", help="Also print each cell's output.")] = False,
    explain: Annotated[
        bool, Option("--explain", help="Also tell why each block was kept or dropped.")
    ] = False,
    markdown: Annotated[bool, Option("--markdown", help="Print the comment for GitHub.")] = False,
) -> None:
    """Run reports and print their matrices, without a server."""
    from app.cli.commands.check import Output, Overrides, check
    from app.cli.inputs import read_attached_files

    settings = _settings()
    settings.timeout = timeout or settings.timeout
    overrides = Overrides(env or [], arg or [], expect, wrong, right, read_attached_files(attach or []))
    output = Output(as_json, explain, logs, markdown)
    if clone and not (bisect and library):
        raise InputError("--clone needs --bisect, and --library to say whose clone it is")
    chosen = _library(settings, library, clone)
    raise Exit(0 if check(settings, files, build or [], chosen, overrides, output, bisect, draft) else 1)


@cli.command()
def compare(
    build: Annotated[str, Argument(metavar="BUILD", help="A build's id, or a wheel's path or URL.")],
    against: Annotated[str, Option(metavar="ID", help="The build to compare it with.")],
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="[FILE]...",
            readable=False,
            help="Reports, or folders of them. By default, the stored issues.",
        ),
    ] = None,
    repeats: Annotated[
        int, Option(metavar="N", min=1, max=1000, help="A script must pass N times on the new build.")
    ] = 10,
    as_json: AsJson = False,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Also write the result as JUnit XML.")] = None,
    library: LibraryName = None,
) -> None:
    """Tell what a build fixed and broke. The exit status is 3 if it broke anything."""
    from app.cli.commands.compare import compare

    settings = _settings()
    chosen = _library(settings, library)
    raise Exit(compare(settings, build, against, files or [], chosen, repeats, as_json, junit))


@cli.command()
def export_reports(
    folder: Path,
    hidden: Annotated[bool, Option("--hidden", help="Also write what visitors cannot see.")] = False,
) -> None:
    """Write each public issue that has a script into a new folder, for `compare`."""
    from app.cli.commands.export_reports import export_reports

    export_reports(_settings(), folder, hidden)


@cli.command()
def minimize(
    file: File,
    build: Annotated[str, Option(metavar="ID", help="The build on which the script fails.")],
    compare: Annotated[
        Repeated, Option(metavar="ID", help="Compare both scripts on this build, not on the usual builds.")
    ] = None,
    budget: Annotated[float, Option(metavar="S", min=0, max=86_400, help="Search for S seconds.")] = 45,
    library: LibraryName = None,
) -> None:
    """Print the smallest script that fails the same way."""
    from app.cli.commands.minimize import print_minimized

    settings = _settings()
    print_minimized(settings, file, _library(settings, library), build, compare or [], budget)


@cli.command()
def suspects(file: File, build: BuildIds = None, as_json: AsJson = False) -> None:
    """Rank the commits that may have fixed or caused a report's bug."""
    from app.cli.commands.suspects import print_suspects

    print_suspects(_settings(), file, build or [], as_json)


@cli.command()
def export(file: File, build: BuildIds = None, library: LibraryName = None) -> None:
    """Print a report's script as a regression test for the library."""
    from app.cli.commands.export import print_regression_test

    settings = _settings()
    print_regression_test(settings, file, _library(settings, library), build or [])


@cli.command("import")
def import_(
    files: Files,
    repo: Annotated[
        str | None, Option(metavar="OWNER/NAME", help="The repository of numbered issues that name none.")
    ] = None,
    no_run: Annotated[bool, Option("--no-run", help="Store the reports, but do not run them.")] = False,
    public: Annotated[bool, Option("--public", help="Let visitors see the reports.")] = False,
) -> None:
    """Store reports and queue their runs."""
    from app.cli.commands.importing import import_files

    raise Exit(0 if import_files(_settings(), files, repo, run=not no_run, public=public) else 1)


@cli.command()
def sync(
    repository: Annotated[str, Argument(metavar="OWNER/NAME")],
    full: Annotated[
        bool, Option("--full", help="Also list every issue, to find deletions and transfers now.")
    ] = False,
) -> None:
    """Fetch a repository's issues and comments from GitHub. A later sync fetches only what changed."""
    from app.cli.commands.sync import sync_repository

    sync_repository(_settings(), repository, full=full)


@cli.command()
def recompute(dry_run: Annotated[bool, Option("--dry-run", help="Only show the changes.")] = False) -> None:
    """Read, judge and cluster the stored issues again. This applies the rules of the installed version."""
    from app.cli.commands.recompute import recompute

    recompute(_settings(), dry_run)


@cli.command()
def migrate() -> None:
    """Upgrade the database to this version's schema."""
    from app.cli.commands import database

    database.migrate(_settings())


@cli.command()
def backup(file: Path) -> None:
    """Save a snapshot of the database in a new file. The service can keep running."""
    from app.cli.commands import database

    database.backup(_settings(), file)


@cli.command()
def restore(file: Path) -> None:
    """Load a backup into an empty database."""
    from app.cli.commands import database

    database.restore(_settings(), file)


@cli.command()
def move(url: Annotated[str, Argument(help="postgresql://USER:PASSWORD@HOST/NAME")]) -> None:
    """Copy the embedded database into an empty PostgreSQL database."""
    from app.cli.commands import database

    database.move(_settings(), url)


@cli.command()
def prune(
    days: Annotated[float, Option(min=0, max=36_500, help="Shorten only logs older than this.")] = 90,
    yes: Yes = False,
) -> None:
    """Shorten old logs without changing any verdict."""
    from app.cli.commands import database

    database.prune(_settings(), days, yes)


@cli.command()
def doctor() -> None:
    """Show what is missing on this host, and how to fix it."""
    from app.cli.commands.doctor import doctor

    raise Exit(0 if doctor(_settings()) else 1)


@builds.command("list")
def list_(as_json: AsJson = False) -> None:
    """List all builds, and show which are installed."""
    from app.cli.commands.builds import list_builds

    list_builds(_settings(), as_json)


@builds.command()
def install(ids: Annotated[list[str] | None, Argument(metavar="[ID]...")] = None) -> None:
    """Install these builds, or the default set."""
    from app.cli.commands.builds import install_builds

    install_builds(_settings(), ids or [])


@builds.command()
def add(
    name: str,
    source: Annotated[str, Argument(help="A wheel's path or URL, or a compiled source tree.")],
    backend: Annotated[str | None, Option(metavar="B", help="By default, it is detected.")] = None,
) -> None:
    """Add your own build. It appears in matrices beside the releases."""
    from app.cli.commands.builds import add_own_build

    add_own_build(_settings(), name, source, backend)


@builds.command()
def remove(ids: Annotated[list[str], Argument(metavar="ID...")], yes: Yes = False) -> None:
    """Delete builds from the cache. A build that you added is deleted completely, with its runs."""
    from app.cli.commands.builds import remove_builds

    remove_builds(_settings(), ids, yes)


@libraries.command("add")
def add_library(
    library: Annotated[str, Argument(metavar="NAME|FILE.toml", help="A project of the package index.")],
    repo: Annotated[
        Repeated, Option(metavar="OWNER/NAME", help="By default, the one that its wheel names.")
    ] = None,
    clone: ClonePath = None,
) -> None:
    """Add a library, or change its settings. Its releases are then found by themselves."""
    from app.cli.commands.libraries import add

    add(_settings(), library, repo or [], clone)


@libraries.command("list")
def list_libraries(as_json: AsJson = False) -> None:
    """List the libraries, each with its newest release."""
    from app.cli.commands.libraries import list_libraries

    list_libraries(_settings(), as_json)


@libraries.command("remove")
def remove_library(name: str) -> None:
    """Stop running a library's issues. They and their results stay."""
    from app.cli.commands.libraries import remove

    remove(_settings(), name)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the terminal's encoding may not cover every title
    try:
        try:
            cli(prog_name="crashgrid")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader closed the pipe early, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except CrashgridError as error:
        sys.exit(f"crashgrid: {error}")


if __name__ == "__main__":
    main()
