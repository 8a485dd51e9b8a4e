"""Writing the chosen exports for some essays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from redraft.classroom import export_names
from redraft.classroom.exports import m2, spreadsheet
from redraft.classroom.exports.feedback import Feedback, Level, feedback
from redraft.classroom.exports.worksheet import exercises
from redraft.classroom.folder import Essay, Folder, printable
from redraft.classroom.settings import Settings
from redraft.errors import RedraftError
from redraft.progress import Progress
from redraft.storage import write_atomically

Format = Literal["word", "pdf", "html", "pile", "class", "csv", "m2", "worksheet"]


@dataclass(frozen=True, slots=True)
class Choices:
    level: Level
    confirmed_only: bool
    formats: frozenset[Format]


@dataclass(frozen=True, slots=True)
class Report:
    essays: int
    written: tuple[Path, ...]
    warnings: tuple[str, ...]
    """One line each."""


def make_output(output: Path) -> None:
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RedraftError(f"Cannot make the folder {output}: {error.strerror}.") from error


def export(
    folder: Folder,
    essays: Sequence[Essay],
    settings: Settings,
    choices: Choices,
    output: Path,
    progress: Progress,
    skipped: Sequence[str] = (),
) -> Report:
    # These libraries take a while to load, and the window should open without them.
    from redraft.classroom.exports import pages, pdf, word

    make_output(output)
    stems = export_names.stems(folder.files)
    written: list[Path] = []
    warnings: list[str] = []

    def write(name: str, data: bytes) -> None:
        write_atomically(output / name, data)
        written.append(output / name)

    def marked() -> Iterator[tuple[Essay, Feedback]]:
        for done, essay in enumerate(essays):
            progress("Writing the marked essays", done, len(essays))
            yield essay, feedback(essay.review, settings, choices.level, choices.confirmed_only)
        progress("Writing the marked essays", len(essays), len(essays))

    for essay, result in marked():
        stem = stems[essay.path]
        if "html" in choices.formats:
            write(f"{stem}.html", pages.essay_page(essay.stem, result))
        if "pdf" in choices.formats:
            data, lacking = pdf.essay_pdf(essay.stem, result)
            write(f"{stem}.pdf", data)
            if lacking:
                warnings.append(f"{stem}.pdf shows some characters as numbers. Word and HTML show them all.")
        if "word" in choices.formats:
            try:
                word.write_word(essay.path, result, settings.teacher, output / f"{stem}.docx")
                written.append(output / f"{stem}.docx")
            except RedraftError as error:
                warnings.append(f"No Word file for {essay.name}: {error}")
    if "pile" in choices.formats:
        write(export_names.ALL_ESSAYS, pdf.essays_pdf((essay.stem, result) for essay, result in marked()))
    if "class" in choices.formats:
        title = printable(folder.path.resolve().name)
        write(
            export_names.CLASS_PAGE, pages.class_page(title, essays, settings, list(map(printable, skipped)))
        )
    if "csv" in choices.formats:
        write(export_names.FINDINGS, spreadsheet.findings_csv(essays, settings))
    if "m2" in choices.formats:
        if data := m2.confirmed_m2(essays, settings):
            write(export_names.CONFIRMED, data)
        else:
            warnings.append("No M2 file: no sentence has been reviewed yet.")
    if "worksheet" in choices.formats:
        if chosen := exercises(essays, settings):
            write(export_names.WORKSHEET, pdf.worksheet_pdf(chosen))
            write(export_names.ANSWER_KEY, pdf.key_pdf(chosen))
        else:
            warnings.append("No worksheet: it needs short sentences whose corrections are all confirmed.")
    return Report(len(essays), tuple(written), tuple(warnings))
