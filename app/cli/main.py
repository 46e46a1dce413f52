"""The commands and their flags. Each imports its work only when called, so that `--help` is quick."""

import io
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.errors import CrashgridError

if TYPE_CHECKING:
    from app.settings import Settings

cli = typer.Typer(
    help="Runs the scripts in bug reports on real builds, and shows where each crash still happens.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
builds = typer.Typer(help="List, install, add and remove builds.", no_args_is_help=True)
cli.add_typer(builds, name="builds")

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        readable=False,
        help="Markdown or text, a .py script, a notification mail, or GitHub JSON.",
    ),
]
File = Annotated[
    Path, typer.Argument(metavar="FILE", readable=False, help="One report, in any format that `check` reads.")
]
OnBuilds = Annotated[list[str] | None, typer.Option(metavar="ID", help="Run on this build; repeat for more.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _settings() -> "Settings":
    from app.settings import load_settings, misspelled_variables

    for line in misspelled_variables():
        print(f"crashgrid: {line}", file=sys.stderr)
    return load_settings()


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    demo: Annotated[bool, typer.Option("--demo", help="Load sample reports first.")] = False,
    no_workers: Annotated[
        bool, typer.Option("--no-workers", help="Leave all work to `worker` and `triage`.")
    ] = False,
) -> None:
    """Start the dashboard, with its queue and workers."""
    from app.cli.serve import serve

    serve(_settings(), host, port, demo, not no_workers)


@cli.command()
def worker(
    backend: Annotated[list[str], typer.Option(metavar="B", help="cpu, mkldnn or gpu; repeat for more.")],
) -> None:
    """Run scripts for a dashboard on another host."""
    from app.cli.workers import run_script_worker

    run_script_worker(_settings(), backend)


@cli.command()
def triage() -> None:
    """Do the background jobs of a `serve --no-workers`."""
    from app.cli.workers import run_triage_worker

    run_triage_worker(_settings())


@cli.command()
def check(
    files: Files,
    build: OnBuilds = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="S", min=0.1, max=86_400, help="Seconds for each run.")
    ] = None,
    as_json: AsJson = False,
    env: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set this for the script; repeat for more.")
    ] = None,
    arg: Annotated[
        list[str] | None, typer.Option(metavar="A", help="Pass this to the script; repeat for more.")
    ] = None,
    expect: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The failure to look for: its last line, or a signal.")
    ] = None,
) -> None:
    """Run reports and print their matrices, with no server."""
    from app.cli.check import Overrides, check

    settings = _settings()
    settings.timeout = timeout or settings.timeout
    overrides = Overrides(env or [], arg or [], expect)
    raise typer.Exit(0 if check(settings, files, build or [], as_json, overrides) else 1)


@cli.command()
def minimize(
    file: File,
    build: Annotated[str, typer.Option(metavar="ID", help="The build on which it fails.")],
    compare: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Compare matrices on this build, not on the usual installed ones."),
    ] = None,
    budget: Annotated[float, typer.Option(metavar="S", min=0, max=86_400, help="Seconds to search.")] = 45,
) -> None:
    """Print the smallest script that fails the same way."""
    from app.cli.minimize import print_minimized

    print_minimized(_settings(), file, build, compare or [], budget)


@cli.command()
def suspects(file: File, build: OnBuilds = None, as_json: AsJson = False) -> None:
    """Rank the commits that may have fixed a report's bug, or brought it in."""
    from app.cli.suspects import print_suspects

    print_suspects(_settings(), file, build or [], as_json)


@cli.command()
def export(file: File, build: OnBuilds = None) -> None:
    """Print a report's script as a regression test for its library's test suite."""
    from app.cli.export import print_test

    print_test(_settings(), file, build or [])


@cli.command("import")
def import_(
    files: Files,
    repo: Annotated[
        str | None, typer.Option(metavar="OWNER/NAME", help="For numbered issues that name no repository.")
    ] = None,
    no_run: Annotated[bool, typer.Option("--no-run", help="Store and read them, and queue nothing.")] = False,
    public: Annotated[bool, typer.Option("--public", help="Let visitors see them.")] = False,
) -> None:
    """Store reports and queue their runs."""
    from app.cli.importing import import_files

    raise typer.Exit(0 if import_files(_settings(), files, repo, run=not no_run, public=public) else 1)


@cli.command()
def sync(repository: Annotated[str, typer.Argument(metavar="OWNER/NAME")]) -> None:
    """Fetch a repository's issues and comments from GitHub; after the first time, only what changed."""
    from app.cli.sync import sync_repository

    sync_repository(_settings(), repository)


@cli.command()
def recompute(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")
    ] = False,
) -> None:
    """Read, judge and cluster the stored issues again, by today's rules."""
    from app.cli.recompute import recompute

    recompute(_settings(), dry_run)


@cli.command()
def migrate() -> None:
    """Bring the database to this version's schema."""
    from app.cli import database

    database.migrate(_settings())


@cli.command()
def backup(file: Path) -> None:
    """Save one moment of the database in a new file, while the service runs."""
    from app.cli import database

    database.backup(_settings(), file)


@cli.command()
def restore(file: Path) -> None:
    """Load a backup into an empty database."""
    from app.cli import database

    database.restore(_settings(), file)


@cli.command()
def move(url: Annotated[str, typer.Argument(help="postgresql://USER:PASSWORD@HOST/NAME")]) -> None:
    """Copy the embedded database, whole, into an empty PostgreSQL one."""
    from app.cli import database

    database.move(_settings(), url)


@cli.command()
def prune(
    days: Annotated[float, typer.Option(min=0, max=36_500, help="Leave newer logs whole.")] = 90,
    yes: Yes = False,
) -> None:
    """Shorten old logs, as far as no verdict changes."""
    from app.cli import database

    database.prune(_settings(), days, yes)


@cli.command()
def doctor() -> None:
    """Say what is missing on this host, and the cure."""
    from app.cli.doctor import doctor

    raise typer.Exit(0 if doctor(_settings()) else 1)


@builds.command("list")
def list_(as_json: AsJson = False) -> None:
    """Show the catalogue, and what is installed."""
    from app.cli.builds import list_builds

    list_builds(_settings(), as_json)


@builds.command()
def install(ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None) -> None:
    """Install these builds, or the default set."""
    from app.cli.builds import install_builds

    install_builds(_settings(), ids or [])


@builds.command()
def add(
    name: str,
    source: Annotated[str, typer.Argument(help="A wheel's path or URL, or a source tree that is built.")],
    backend: Annotated[str | None, typer.Option(metavar="B", help="Without it, the build is asked.")] = None,
) -> None:
    """Add a build of your own, as a column among the releases."""
    from app.cli.builds import add_own_build

    add_own_build(_settings(), name, source, backend)


@builds.command()
def remove(ids: Annotated[list[str], typer.Argument(metavar="ID...")], yes: Yes = False) -> None:
    """Delete these builds from the cache. One of your own is forgotten too, with its runs."""
    from app.cli.builds import remove_builds

    remove_builds(_settings(), ids, yes)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a title may hold what the terminal's encoding lacks
    try:
        try:
            cli(prog_name="crashgrid")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # whoever was reading has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except CrashgridError as error:
        sys.exit(f"crashgrid: {error}")
