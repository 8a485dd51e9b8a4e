"""The commands and their options. The models' libraries load late, so that mistakes are quick to hear of."""

import math
import os
import sys
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Literal, cast

import msgspec
import typer
from typer import Argument, Option

import redraft
from redraft import limits
from redraft.classroom import Level, export_folder
from redraft.cli import reports
from redraft.documents import ASIDES, Document, EncodingTooNarrow, decode_text, is_web_page, open_document
from redraft.errors import RedraftError
from redraft.protocol import MAX_PORT, USUAL_PORT
from redraft.storage import long_path
from redraft.terminal import progress_shown, show, warn, write
from redraft.text.options import (
    MAX_CANDIDATES,
    Baseline,
    Degree,
    Detector,
    Device,
    Search,
    Sensitivity,
    Spelling,
)
from redraft.text.results import Check, Unchecked
from redraft.text.spans import Span

STANDARD_INPUT = "standard input"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
models_app = typer.Typer(help="Get the models, or see where they are.")
app.add_typer(models_app, name="models")

FileArgument = Annotated[
    str,
    Argument(
        metavar="FILE", help="A .txt, .md, .docx, .odt, .pdf, .rtf or .html file, or - for standard input."
    ),
]
FormatOption = Annotated[Literal["text", "json"], Option("--format", help="For people, or for programs.")]
LinesOption = Annotated[bool, Option("--lines", help="Take each line as one sentence.")]
EncodingOption = Annotated[str | None, Option(help="A text file's encoding, if it is misread.")]
SpellingOption = Annotated[Spelling, Option(help="Which spelling is right: colour, color, or both.")]
DeviceOption = Annotated[Device, Option(help="Where the models run.")]


def _print_version(asked: bool) -> None:
    if asked:
        write(f"redraft {version('redraft')}\n")
        raise typer.Exit


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise typer.BadParameter(f"{value} is not a number that can be used.")
    return value


@app.callback()
def redraft_command(
    _version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find and correct errors in learners' English, on this computer."""


@app.command()
def check(
    file: FileArgument,
    output_format: FormatOption = "text",
    lines: LinesOption = False,
    detector: Annotated[Detector, Option(help="Context and dictionary, or dictionary alone.")] = "fused",
    sensitivity: Annotated[Sensitivity, Option(help="How much the fused detector flags.")] = "normal",
    tau: Annotated[float, Option(callback=_finite, help="The dictionary detector's threshold.")] = 20.0,
    baseline: Annotated[Baseline, Option(help="The dictionary's measure of a usual probability.")] = "mean",
    min_freq: Annotated[int, Option(min=1, help="Ignore dictionary entries seen less often.")] = 1,
    spelling: SpellingOption = "either",
    explain_in: Annotated[str, Option(metavar="LANG", help="The explanations' language, such as es.")] = "en",
    encoding: EncodingOption = None,
    device: DeviceOption = "auto",
) -> None:
    """List the likely errors in an essay. The exit status is 1 if there are any."""
    essay = _open(file, encoding)
    with progress_shown() as progress:
        result = redraft.Checker(device, progress).check(
            essay.text,
            lines=lines,
            markup=essay.markup(essay.text),
            detector=detector,
            sensitivity=sensitivity,
            tau=tau,
            baseline=baseline,
            min_freq=min_freq,
            spelling=spelling,
            explain_in=explain_in,
        )
    result = replace(result, unchecked=_with_unread(essay, result.unchecked, output_format == "json"))
    _mention_asides(essay)
    if output_format == "json":
        _write_json(result)
    else:
        show(reports.findings_report(_name(file), result))
    raise typer.Exit(1 if result.findings else 0)


@app.command()
def correct(
    file: FileArgument,
    degree: Annotated[
        Literal["1", "2", "3", "4", "auto"], Option(help="1 safe, 2 correct, 3 natural, 4 fluent.")
    ] = "auto",
    n: Annotated[
        int, Option("-n", min=1, max=MAX_CANDIDATES, help="List up to this many candidates a sentence.")
    ] = 1,
    search: Annotated[Search, Option(help="How the candidates are made to differ.")] = "local",
    output_format: FormatOption = "text",
    lines: LinesOption = False,
    unfiltered: Annotated[bool, Option("--unfiltered", help="Keep implausible candidates too.")] = False,
    spelling: SpellingOption = "either",
    output: Annotated[
        Path | None, Option("--output", "-o", dir_okay=False, help="Save the corrected essay here.")
    ] = None,
    encoding: EncodingOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Print an essay corrected, or list candidates for its sentences."""
    output = None if output == Path("-") else output
    essay = _open(file, encoding, keep_tags=output is None or is_web_page(output))
    if output:
        # Before the correction, which takes minutes for a long essay.
        essay.check_target(output)
        if not long_path(output).parent.is_dir():
            raise RedraftError(f"Cannot save {output}: its folder does not exist.")
    with progress_shown() as progress:
        result = redraft.Checker(device, progress).correct(
            essay.text,
            cast(Degree, degree if degree == "auto" else int(degree)),
            n,
            search=search,
            lines=lines,
            markup=essay.markup(essay.text),
            unfiltered=unfiltered,
            spelling=spelling,
        )
    if output:
        _save(essay, result.corrected, output)
    result = replace(result, unchecked=_with_unread(essay, result.unchecked, output_format == "json"))
    _mention_asides(essay)
    if output_format == "json":
        _write_json(result)
        return
    places = reports.Places(_name(file), essay.text)
    for span in result.unchecked:
        warn(places.not_checked(span))
    if n > 1:
        show(reports.candidates_report(_name(file), result))
        return
    for line in reports.unfixed_warnings(_name(file), result):
        warn(line)
    if not output:
        write(result.corrected)


@app.command()
def review(
    folder: Annotated[
        Path,
        Argument(
            metavar="FOLDER",
            help="A class's essays, a school system's ZIP, or a sheet from Forms. It is never changed.",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where the exports go.")],
    level: Annotated[Level, Option(help="How much the students are told.")] = "corrections",
    confirmed_only: Annotated[
        bool, Option("--confirmed-only", help="Leave out findings that the teacher has not confirmed.")
    ] = False,
    spelling: Annotated[
        Spelling | None,
        Option(help="Which spelling is right. The default is the class's setting, or either."),
    ] = None,
    explain_in: Annotated[
        str | None,
        Option(metavar="LANG", help="The explanations' language, such as es. The default is the class's."),
    ] = None,
    class_list: Annotated[
        Path | None,
        Option(
            "--class-list",
            "--gradebook",
            metavar="CSV",
            help="Canvas's gradebook, or Moodle's grading worksheet.",
        ),
    ] = None,
    class_folder: Annotated[
        Path | None,
        Option(
            "--class", metavar="DIR", help="The class that a download is added to. The default is --output."
        ),
    ] = None,
    assignment: Annotated[
        str, Option(metavar="NAME", help="Which assignment of the download or class.")
    ] = "",
    device: DeviceOption = "auto",
) -> None:
    """Mark a folder of essays, as Word, PDF, HTML, Excel and CSV files. Saved decisions are used."""
    with progress_shown() as progress:
        loaded = False

        def loading(step: str, done: int, total: int) -> None:
            # Once the models are there, the count of essays says more than the count of sentences.
            if not loaded:
                progress(step, done, total)

        def check_essay(
            text: str, *, markup: tuple[Span, ...], sensitivity: Sensitivity, spelling: Spelling
        ) -> Check:
            nonlocal loaded
            result = checker.check(text, markup=markup, sensitivity=sensitivity, spelling=spelling)
            loaded = True
            return result

        checker = redraft.Checker(device, loading)
        report = export_folder(
            folder,
            output,
            check_essay,
            progress,
            level=level,
            confirmed_only=confirmed_only,
            explain_in=explain_in,
            spelling=spelling,
            class_folder=class_folder,
            assignment=assignment,
            class_list=class_list,
        )
    for warning in report.warnings:
        warn(warning)
    files, essays = reports.count(len(report.written), "file"), reports.count(report.essays, "essay")
    write(f"Wrote {files} for {essays} in {output}\n")
    # By the documented exit statuses, a missing Word file is only a warning.
    if any(path.suffix != ".docx" for path in report.unwritten):
        raise RedraftError(f"{reports.count(len(report.unwritten), 'file')} could not be written.")


@app.command()
def serve(
    over_http: Annotated[
        bool, Option("--http", help="Answer LibreOffice and LanguageTool's other clients, on this computer.")
    ] = False,
    port: Annotated[
        int | None,
        Option(min=0, max=MAX_PORT, help=f"For --http. The default is {USUAL_PORT}, and 0 is any free one."),
    ] = None,
    device: DeviceOption = "auto",
) -> None:
    """Be the engine: answer JSON lines on standard input, or other editors over HTTP."""
    from redraft.serve import http, stdio

    if over_http:
        http.serve(USUAL_PORT if port is None else port, device)
    if port is not None:
        raise RedraftError("--port needs --http.")
    stdio.serve(device)


@models_app.command()
def fetch(
    to: Annotated[
        Path | None,
        Option(metavar="DIR", file_okay=False, help="Also put them in a folder for REDRAFT_MODELS."),
    ] = None,
) -> None:
    """Download and prepare the models now, rather than on first use."""
    from redraft.models.install import store

    target = to or os.environ.get("REDRAFT_MODELS")
    with progress_shown() as progress:
        folder = store.copy_models(Path(target), progress) if target else store.ready_models(progress)
    write(f"The models are ready in {folder.parent}\n")


@models_app.command()
def status() -> None:
    """Say whether the models are ready, and where. This downloads nothing."""
    from redraft.models.install import store

    folder = store.models_folder()
    if store.is_whole(folder):
        size = sum(path.stat().st_size for path in folder.rglob("*")) // limits.MEGABYTE
        write(f"The models are ready in {folder.parent} ({size} MB)\n")
    else:
        state = "damaged" if folder.exists() else "not yet"
        write(f"The models are {state} in {folder.parent}\nTo get them, run: redraft models fetch\n")


@app.command(
    add_help_option=False, context_settings={"allow_extra_args": True, "ignore_unknown_options": True}
)
def lab(context: typer.Context) -> None:
    """Train, export, evaluate and benchmark the models."""
    try:
        from redraft.lab.cli import app as lab_app

        status = lab_app(context.args or ["--help"], prog_name="redraft lab", standalone_mode=False)
    except ModuleNotFoundError as error:
        raise RedraftError(
            f"redraft lab needs {error.name}. In a copy of Redraft's source, run: pip install '.[lab]'"
        ) from error
    raise typer.Exit(status if isinstance(status, int) else 0)


def _name(file: str) -> str:
    return STANDARD_INPUT if file == "-" else file


def _open(file: str, encoding: str | None, keep_tags: bool = False) -> Document:
    if file != "-":
        return open_document(Path(file), encoding, keep_tags)
    return decode_text(sys.stdin.buffer.read(limits.MAX_TEXT_BYTES + 1), STANDARD_INPUT, encoding)


def _mention_asides(essay: Document) -> None:
    """Only once nothing can fail, since a failure is one line."""
    if essay.has_asides:
        warn(f"{essay.path or STANDARD_INPUT}: {ASIDES}")


def _with_unread(essay: Document, unchecked: tuple[Unchecked, ...], asides: bool) -> tuple[Unchecked, ...]:
    """A program that reads only the JSON must hear of the asides too."""
    if asides and essay.has_asides:
        unchecked += (Unchecked(len(essay.text), len(essay.text), ASIDES),)
    # Of a scanned page, the file knows the better reason.
    known = {(span.start, span.end) for span in essay.unread}
    others = (span for span in unchecked if span.start == span.end or (span.start, span.end) not in known)
    return tuple(sorted([*others, *essay.unread], key=lambda span: span.start))


def _save(essay: Document, text: str, path: Path) -> None:
    losses = " ".join(essay.losses(text, path))
    if losses and essay.path and long_path(path).exists() and long_path(path).samefile(long_path(essay.path)):
        raise RedraftError(f"{path} was not replaced, so save under another name. {losses}")
    try:
        essay.save(text, path)
    except EncodingTooNarrow:
        essay.save(text, path, "utf-8")
        warn(f"{path} is saved as UTF-8, because {essay.encoding} cannot hold the corrected essay.")
    if losses:
        warn(f"{path}: {losses}")


def _write_json(result: object) -> None:
    write(msgspec.json.encode(result).decode() + "\n")
