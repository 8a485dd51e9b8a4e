"""Checking and exporting a whole folder with no window."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from msgspec import structs

from redraft.classroom.assignment import absence_notice
from redraft.classroom.exports.feedback import Level
from redraft.classroom.exports.job import Choices, Format, Report, export, make_output
from redraft.classroom.exports.phrases import phrases
from redraft.classroom.exports.worksheet import exercises
from redraft.classroom.folder import Essay, Folder, Listing, list_essays, printable, skip_notice
from redraft.classroom.intake.filing import safe_name
from redraft.classroom.intake.opening import (
    add_class_list,
    is_download,
    opened,
    take_in,
    wants_class_list,
)
from redraft.classroom.intake.placing import place_for
from redraft.classroom.review import Review, in_spelling, with_check
from redraft.classroom.term import Warn, assignment_at
from redraft.documents import ASIDES, open_document
from redraft.errors import RedraftError
from redraft.progress import Progress
from redraft.text.options import Sensitivity, Spelling
from redraft.text.results import Check
from redraft.text.spans import Span


class CheckText(Protocol):
    def __call__(
        self, text: str, *, markup: tuple[Span, ...], sensitivity: Sensitivity, spelling: Spelling
    ) -> Check: ...


def export_folder(
    folder: Path,
    output: Path,
    check: CheckText,
    progress: Progress | None = None,
    *,
    level: Level = "corrections",
    confirmed_only: bool = False,
    spelling: Spelling | None = None,
    explain_in: str | None = None,
    class_folder: Path | None = None,
    assignment: str = "",
    class_list: Path | None = None,
) -> Report:
    """Write every export of a folder's essays, with the decisions that are saved there.

    A school's download is first added to the class in `class_folder`, or else in `output`.

    `check` is called only for essays that need it, and its findings are saved for the next time.
    With no `spelling` or `explain_in`, the class's own is used.
    """
    progress = progress or (lambda step, done, total: None)
    warnings: list[str] = []
    given = folder
    if is_download(given) and (class_folder or not _is_marked_in_place(given, output)):
        folder = _taken_in(given, class_folder or output, assignment, warnings.append, progress)
    else:
        folder = given / assignment if assignment else assignment_at(given)
    if class_list:
        add_class_list(folder, class_list, warnings.append)
    source = Folder(folder, warnings.append)
    if wants_class_list(source.assignment) == "canvas":
        warnings.append("Canvas leaves the students' real names out. Give its gradebook with --class-list.")
    for done, file in enumerate(source.files):
        progress("Reading the essays", done, len(source.files))
        source.read(file)
    listing = source.listing()
    essays = list(listing.essays.values())
    skipped = [skip_notice(file, error) for file, error in listing.skipped.items()]
    skipped += [absence_notice(each) for each in source.assignment.participants if each.absence]
    warnings += _notices(listing)
    if not essays:
        raise RedraftError(printable(" ".join([f"There is no essay to read in {given}.", *skipped[:3]])))
    settings = source.settings()
    settings = structs.replace(settings, explain_in=explain_in or settings.explain_in)
    phrases(settings.explain_in)  # An unknown language is refused before the long check.
    make_output(output)
    for done, essay in enumerate(essays):
        progress("Checking the essays", done, len(essays))
        essays[done] = essay = _checked(essay, check, spelling or settings.spelling)
        if essay.review.unchecked:
            warnings.append(f"{essay.name}: {len(essay.review.unchecked)} sentence(s) could not be checked.")
        warnings += [f"{essay.name}: {reason}" for reason in essay.unread]
        if essay.has_asides:
            warnings.append(f"{essay.name}: {ASIDES}")
        try:
            essays[done] = source.save(essay)
        except RedraftError as error:
            warnings.append(f"{error} The findings are exported, but not kept.")
    formats: set[Format] = {"word", "pdf", "html", "class", "csv", "xlsx", "handback"}
    if any(mark.verdict == "confirmed" for essay in essays for mark in essay.review.marks):
        formats |= {"m2", "worksheet"} if exercises(essays, settings) else {"m2"}
    choices = Choices(level, confirmed_only, frozenset(formats))
    report = export(source, essays, settings, choices, output, progress, skipped)
    lines = dict.fromkeys(map(printable, [*skipped, *warnings, *report.warnings]))
    return replace(report, warnings=tuple(lines))


def _is_marked_in_place(folder: Path, output: Path) -> bool:
    """Exports that are to go among the essays make it a teacher's own folder, whatever their names."""
    return output.resolve().is_relative_to(folder.resolve()) and folder.is_dir() and bool(list_essays(folder))


def _taken_in(source: Path, home: Path, wanted: str, warn: Warn, progress: Progress) -> Path:
    """`wanted` picks one of the download's assignments, or names its only one."""
    with opened(source) as downloads:
        titles = [download.title for download in downloads]
        if wanted and len(titles) > 1 and wanted not in titles:
            raise RedraftError(f"{source.name} has no assignment “{wanted}”. It has: {', '.join(titles)}.")
        download = downloads[titles.index(wanted) if wanted in titles else 0]
        for title in titles:
            if title != download.title and not wanted:
                warn(f"“{title}” is another assignment in {source.name}. Choose it with --assignment.")
        folder = home / safe_name(wanted) if wanted else place_for(download, home)
        return take_in(download, folder, source, warn, progress).folder


def _notices(listing: Listing) -> Iterator[str]:
    """There is nobody to ask here, so each question is left for the window."""
    for text in dict.fromkeys(" ".join(essay.review.shared) for essay in listing.essays.values()):
        if text:
            yield f"Most of the class has this text, so it is not marked or counted: {' '.join(text.split())}"
    for file, name in listing.renamed.items():
        yield f"{file.name} is the essay that was marked as {name}, and has that marking."
    for file, reviews in listing.doubts.items():
        names = " or ".join(dict.fromkeys(review.submission.file for review in reviews))
        yield (
            f"{file.name}: your earlier marking of {names} is kept back, because this may be another "
            "student's essay. Open the folder in Redraft's window to say whose it is."
        )
    for conflict in listing.conflicts:
        copy = conflict.copy
        what = f"marking of {copy.submission.file}" if isinstance(copy, Review) else "class's settings"
        yield (
            f"{conflict.path.name} is a second copy of the {what}, and is not used. "
            "Open the folder in Redraft's window to use it or leave it out."
        )


def _checked(essay: Essay, check: CheckText, spelling: Spelling) -> Essay:
    review = in_spelling(essay.review, spelling)
    if review.unchecked:
        markup = open_document(essay.path).markup(review.text)
        review = with_check(review, check(review.text, markup=markup, sensitivity="more", spelling=spelling))
    return replace(essay, review=review)
