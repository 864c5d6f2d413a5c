"""The `smo-stepper` command. It loads Qt only for the window."""

import sys
from typing import Any

import click

import smo_core
from smo_stepper.cli.options import BadInput, Commands, load, shared_options
from smo_stepper.document.cursor import Cursor
from smo_stepper.document.sources import FIRST_SET, bundled_sets
from smo_stepper.explain.notation import NOTATIONS
from smo_stepper.explain.recording import Recording
from smo_stepper.export import tables
from smo_stepper.i18n import tr


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="smo-stepper", prog_name="smo-stepper")
def main() -> None:
    """Step through Platt's Sequential Minimal Optimization.

    With no command, `smo-stepper [SOURCE] [OPTIONS]` opens the window. SOURCE is a data file or the name
    of a bundled set. `smo-stepper COMMAND --help` lists the options; a bundled set brings its
    own settings, and options override them.

    Exit status: 0 done, 1 the run ended short of the optimum, 2 bad input.
    """


@main.command("open")
@click.argument("source", default=FIRST_SET)
@click.option("--step", type=click.IntRange(min=0), default=0, help="Open at the end of this step.")
@shared_options
def open_(source: str, step: int, **options: Any) -> None:
    """Open the window (the default)."""
    from smo_stepper.gui.startup import NoDisplay, open_window

    document = load(source, options)
    document.problem()
    try:
        open_window(document, Cursor(step), block=True)
    except NoDisplay as error:
        raise BadInput(str(error)) from error


@main.command()
@click.argument("source")
@click.option("--format", "form", type=click.Choice(list(tables.FORMATS)), default="table", show_default=True)
@click.option("--explain", is_flag=True, help="Add the window's sentences about each step.")
@click.option("--notation", type=click.Choice(list(NOTATIONS)), default="default", help="Of those sentences.")
@shared_options
def trace(source: str, form: str, explain: bool, notation: str, **options: Any) -> None:
    """Print one row for each step; the ending goes to stderr."""
    document = load(source, options)
    document.problem()
    recording = Recording(document)
    steps = tables.explained_steps(recording, NOTATIONS[notation] if explain else None)
    for line in tables.FORMATS[form](steps, explain):
        print(line)
    sys.stdout.flush()
    result = recording.result()
    click.echo(tables.ending_text(result), err=True)
    sys.exit(0 if result.ending == "optimal" else 1)


@main.command()
@click.argument("source")
@click.option("--json", "as_json", is_flag=True, help="Print every value, in full precision.")
@shared_options
def solve(source: str, as_json: bool, **options: Any) -> None:
    """Run to the end and print the result."""
    document = load(source, options)
    result = smo_core.solve(document.problem(), **document.settings.options)
    click.echo(
        tables.result_json(result, document.points.features) if as_json else tables.result_text(result)
    )
    sys.exit(0 if result.ending == "optimal" else 1)


@main.command()
def datasets() -> None:
    """List the bundled sets."""
    for entry in bundled_sets().values():
        click.echo(f"{entry.name:<15} {tr(entry.teaches)}")
