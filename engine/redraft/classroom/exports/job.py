"""Writing the chosen exports for some essays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from redraft.classroom import export_names
from redraft.classroom.exports import m2, spreadsheet
from redraft.classroom.exports.feedback import Feedback, Level, feedback
from redraft.classroom.exports.handback import HandBack, system_of
from redraft.classroom.exports.phrases import phrases
from redraft.classroom.exports.worksheet import exercises, worksheet
from redraft.classroom.folder import Essay, Folder, printable
from redraft.classroom.settings import Settings
from redraft.errors import RedraftError
from redraft.progress import Progress
from redraft.storage import long_path, write_atomically

Format = Literal["word", "pdf", "html", "pile", "class", "csv", "xlsx", "m2", "worksheet", "handback"]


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
    unwritten: tuple[Path, ...] = ()
    """The files that could not be saved, such as one that is open in another program."""


def make_output(output: Path) -> None:
    try:
        long_path(output).mkdir(parents=True, exist_ok=True)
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
    """A file that cannot be saved is named in a warning, and the others are still written."""
    # These libraries take a while to load, and the window should open without them.
    from redraft.classroom.exports import pages, pdf, word, worksheet_word

    phrases(settings.explain_in)  # A language that is not there is refused before anything is written.
    make_output(output)
    stems = export_names.stems(folder.files)
    written: list[Path] = []
    unwritten: list[Path] = []
    failures: list[str] = []
    warnings: list[str] = []

    def attempt(name: str, save: Callable[[Path], None], failure: str = "") -> None:
        path = output / name
        try:
            save(path)
            written.append(path)
        except RedraftError as error:
            unwritten.append(path)
            stale = f" The {name} that is there is an old one." if _is_there(path) else ""
            failures.append(printable(f"{failure}{error}{stale}"))

    def write(name: str, data: bytes) -> None:
        attempt(name, lambda path: write_atomically(path, data))

    def write_pdf(name: str, data: bytes, unprintable: str) -> None:
        write(name, data)
        if unprintable:
            warnings.append(_no_font(name, unprintable))

    def marked() -> Iterator[tuple[Essay, Feedback]]:
        for done, essay in enumerate(essays):
            progress("Writing the marked essays", done, len(essays))
            yield essay, feedback(essay.review, settings, choices.level, choices.confirmed_only)
        progress("Writing the marked essays", len(essays), len(essays))

    is_handed_back = "handback" in choices.formats and system_of(folder.assignment)
    back = HandBack(folder, essays, output, warnings.append) if is_handed_back else None
    for essay, result in marked():
        stem, before = stems[essay.path], len(written)
        formats = {*choices.formats, *(back.needs(essay, choices.formats) if back else ())}
        if "html" in formats:
            write(f"{stem}.html", pages.essay_page(essay.stem, result))
        if "pdf" in formats:
            write_pdf(f"{stem}.pdf", *pdf.essay_pdf(essay.stem, result))
        if "word" in formats:
            save = partial(word.write_word, essay.path, result, settings.teacher)
            attempt(f"{stem}.docx", save, f"No Word file for {essay.name}: ")
        if back:
            back.add(essay, result, written[before:])
    for name, send in back.files() if back else ():
        attempt(name, send)
    folder.note_exports(written)
    if "pile" in choices.formats:
        write_pdf(
            export_names.ALL_ESSAYS, *pdf.essays_pdf((essay.stem, result) for essay, result in marked())
        )
    if "class" in choices.formats:
        title = printable(folder.path.resolve().name)
        write(
            export_names.CLASS_PAGE, pages.class_page(title, essays, settings, list(map(printable, skipped)))
        )
    if "csv" in choices.formats:
        write(export_names.FINDINGS, spreadsheet.findings_csv(essays, settings))
        if any(essay.review.grading for essay in essays) or _is_there(output / export_names.GRADES):
            write(export_names.GRADES, spreadsheet.to_csv(spreadsheet.grades_table(essays, settings)))
    if "xlsx" in choices.formats:
        from redraft.classroom.exports.workbook import findings_xlsx

        attempt(export_names.WORKBOOK, lambda path: write_atomically(path, findings_xlsx(essays, settings)))
    if "m2" in choices.formats:
        if data := m2.confirmed_m2(essays, settings):
            write(export_names.CONFIRMED, data)
        else:
            warnings.append("No M2 file: no sentence has been reviewed yet.")
    if "worksheet" in choices.formats:
        if chosen := exercises(essays, settings):
            sheet = worksheet(chosen, settings.explain_in)
            write(export_names.WORKSHEET, pdf.worksheet_pdf(sheet))
            write(export_names.ANSWER_KEY, pdf.key_pdf(sheet))
            write(export_names.WORKSHEET_WORD, worksheet_word.worksheet_docx(sheet))
            write(export_names.ANSWER_KEY_WORD, worksheet_word.key_docx(sheet))
        else:
            warnings.append("No worksheet: it needs short sentences in which every finding is decided.")
    if failures and not written:
        raise RedraftError(failures[0])
    return Report(len(essays), tuple(written), (*failures, *warnings), tuple(unwritten))


def _no_font(name: str, characters: str) -> str:
    listed = ", ".join(f"U+{ord(character):04X}" for character in characters[:3]) + "…" * (
        len(characters) > 3
    )
    return (
        f"{name} shows some characters as numbers ({listed}), because this computer has no font "
        "that can print them. The Word file and the web page keep them."
    )


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
