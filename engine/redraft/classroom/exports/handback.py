"""Feedback in the form that Moodle's and Canvas's own imports give to the right students."""

import html
import io
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

import regex

from redraft import storage
from redraft.classroom import export_names
from redraft.classroom.assignment import Assignment, HandIn, Participant
from redraft.classroom.exports.feedback import Feedback
from redraft.classroom.folder import Essay, Folder
from redraft.classroom.intake.class_lists import WORKSHEET, Worksheet, is_same, worksheet
from redraft.classroom.intake.entries import file_bytes
from redraft.classroom.intake.filing import safe_name
from redraft.classroom.intake.tables import read_csv
from redraft.classroom.term import Warn, latest
from redraft.documents import new_document
from redraft.errors import RedraftError
from redraft.text.edits import Edit, apply_edits

_NAMES = {"moodle": "Moodle", "canvas": "Canvas"}
_EXPORTED = {".docx": "word", ".pdf": "pdf", ".html": "html", ".htm": "html"}
_AS_TEXT = (".txt", ".md", ".odt", ".rtf")
_GRADE = regex.compile(r"([0-9]+(?:[.,][0-9]+)?)(?: */ *([0-9]+))?")


def system_of(assignment: Assignment) -> str:
    """The name of the system that can take this assignment's feedback back, if there is one."""
    return next((_NAMES[each.system] for each in assignment.participants if each.system in _NAMES), "")


class HandBack:
    """Gathers the files of one export. Only a download's own record addresses one, never a file's name."""

    def __init__(self, folder: Folder, essays: Sequence[Essay], output: Path, warn: Warn) -> None:
        self._folder, self._output, self._warn = folder, output, warn
        self._people = {each.id: each for each in folder.assignment.participants}
        self._handed = {each.id: each for each in folder.assignment.files if each.student in self._people}
        self._essays = {essay.path: essay for essay in latest(essays)}
        self._members: dict[str, Callable[[], bytes]] = {}

    def needs(self, essay: Essay, chosen: Collection[str]) -> set[str]:
        """The formats to write for an essay. Canvas shows feedback under the name of the student's file."""
        if essay.path not in self._essays or not (handed := self._origin(essay)) or not handed.address:
            return set()
        if self._people[handed.student].system == "canvas":
            return {_EXPORTED[suffix]} if (suffix := _suffix(handed)) in _EXPORTED else set()
        return set() if set(chosen) & set(_EXPORTED.values()) else {"word"}

    def add(self, essay: Essay, result: Feedback, written: Sequence[Path]) -> None:
        """`written` are the files that this export has just made of the essay."""
        if essay.path not in self._essays:
            return
        files = {path.suffix: partial(file_bytes, path) for path in written}
        if not (handed := self._origin(essay)):
            self._leave_out(essay, "the download does not say whose it is")
        elif not handed.address:
            self._leave_out(essay, "Canvas takes no file back for text that was typed in")
        elif self._people[handed.student].system == "moodle" and files:
            for suffix, read in files.items():
                self._put(handed.address + safe_name(essay.stem), f".marked{suffix}", read)
        elif (suffix := _suffix(handed)) in _AS_TEXT and self._people[handed.student].system == "canvas":
            self._put(_for_canvas(handed), suffix, lambda: _as_text(result, suffix, self._output))
        elif made := files.get(".html" if suffix == ".htm" else suffix):
            self._put(_for_canvas(handed), suffix, made)
        else:
            self._leave_out(essay, f"there is no marked {suffix} file to send in its place")

    def files(self) -> Iterator[tuple[str, Callable[[Path], None]]]:
        """Each name, and what saves it."""
        if self._members:
            yield export_names.FEEDBACK, lambda path: storage.write_atomically(path, self._zip())
        else:
            self._warn(f"No {export_names.FEEDBACK} was written: there is nothing to put in it.")
        if storage.long_path(self._folder.path / WORKSHEET).is_file():
            yield export_names.FOR_MOODLE, lambda path: storage.write_atomically(path, self._grades())

    def _origin(self, essay: Essay) -> HandIn | None:
        """Its own, or that of the draft before it. All must be one student's."""
        ours = essay.review.submission
        found = [self._handed[id] for id in (ours.id, *ours.follows) if id in self._handed]
        return found[0] if {each.student for each in found} == {ours.student} else None

    def _leave_out(self, essay: Essay, reason: str) -> None:
        self._warn(f"{essay.name} is not in {export_names.FEEDBACK}: {reason}. Give it back by hand.")

    def _put(self, stem: str, suffix: str, read: Callable[[], bytes]) -> None:
        while stem + suffix in self._members:
            stem += "-2"
        self._members[stem + suffix] = read

    def _zip(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, read in self._members.items():
                archive.writestr(name, read())
        return packed.getvalue()

    def _grades(self) -> bytes:
        """Moodle erases a comment whose cell comes back empty, so no cell is changed unless we fill it."""
        data = file_bytes(self._folder.path / WORKSHEET)
        table = read_csv(data, WORKSHEET)
        if not (sheet := worksheet(rows := table.rows)):
            raise RedraftError("Moodle's grading worksheet has been changed. Add it to the class again.")
        by_student = defaultdict(list)
        for essay in self._essays.values():
            if (handed := self._origin(essay)) and self._people[handed.student].system == "moodle":
                by_student[self._people[handed.student]].append(essay.review)
        for who, reviews in by_student.items():
            grades = {review.grade.strip() for review in reviews} - {""}
            remarks = dict.fromkeys(filter(None, (review.closing.strip() for review in reviews)))
            if not grades and not remarks:
                continue
            row = sheet.rows.get(who.key)
            if row is None or not is_same(who, who.key, rows[row][sheet.name] if sheet.name else None):
                self._warn(f"{who.name} is not in Moodle's grading worksheet. Download that again.")
                continue
            if grades and sheet.grade and (grade := self._grade(who, grades, sheet, rows[row])):
                table.put(row, sheet.grade, grade)
            elif grades and not sheet.grade:
                self._warn("Moodle's grading worksheet has no column for grades.")
            if remarks and sheet.comment:
                table.put(row, sheet.comment, _as_html("\n".join(remarks)))
        is_plain = not data.startswith(b"\xef\xbb\xbf") and data.decode(errors="ignore").encode() == data
        return table.text().encode("utf-8" if is_plain else "utf-8-sig")

    def _grade(self, who: Participant, grades: set[str], sheet: Worksheet, row: Sequence[str]) -> str:
        """Moodle reads a grade that is not a number as 0."""
        grade, *others = sorted(grades)
        most = row[sheet.maximum].strip() if sheet.maximum else ""
        number, top = _GRADE.fullmatch(grade), _GRADE.fullmatch(most)
        if others:
            reason = "their files have different grades"
        elif most and not top:
            scale = {line.strip().casefold(): line.strip() for line in most.splitlines()}
            if grade.casefold() in scale:
                return scale[grade.casefold()]
            reason = f"“{grade}” is not on Moodle's scale ({', '.join(scale.values())})"
        elif not number:
            reason = f"Moodle takes a number, not “{grade}”"
        elif top and (_value(number[1]) > _value(most) or _value(number[2] or most) != _value(most)):
            reason = f"“{grade}” is not a grade out of {_value(most):g}, as Moodle needs"
        else:
            return number[1].replace(",", ".")
        self._warn(f"The grade of {who.name} is not in {export_names.FOR_MOODLE}: {reason}.")
        return ""


def _value(number: str) -> float:
    return float(number.replace(",", "."))


def _suffix(handed: HandIn) -> str:
    """Of the file as it was uploaded, which may be a ZIP around the essay."""
    return PurePosixPath(handed.original.partition("/")[0]).suffix.lower()


def _for_canvas(handed: HandIn) -> str:
    """Canvas takes the first two numbers for user and upload, and skips a last part like "link"."""
    return regex.sub(r"^[0-9]*(?=_)", r"student\g<0>", handed.address) + "feedback"


def _as_html(remark: str) -> str:
    """Moodle shows a comment as HTML. A first character that a spreadsheet would run becomes an entity.

    So does a backslash: before a quotation mark, Moodle would read on into the next student's row.
    """
    text = "<br>".join(html.escape(remark, quote=False).splitlines())
    return regex.sub(r"^[=+\-@]|\\", lambda sign: f"&#{ord(sign[0])};", text)


def _as_text(result: Feedback, suffix: str, scratch: Path) -> bytes:
    """For the formats that have no marked export: the essay with each note's number, and then the notes."""
    tags: dict[int, str] = defaultdict(str)
    for note in result.notes:
        tags[note.span.end] += f" [{note.tag}]"
    review = result.review
    lines = [apply_edits(review.text, [Edit(end, end, tag) for end, tag in sorted(tags.items())]).strip(), ""]
    for note in result.notes:
        fixed = (note.mark.correction or "").strip()
        change = f"{note.quoted} → {f'“{fixed}”' if fixed else '(leave out)'}" if note.edit else note.quoted
        words = f"{note.number}. {change} ({note.heading})", note.advice, note.mark.comment
        lines.append(" ".join(filter(None, words)))
    grades = [(result.phrases.grade, review.grade), *((row.name, row.score) for row in result.rubric)]
    lines += ["", review.closing, *(f"{name}: {score}" for name, score in grades if score), *result.cautions]
    text = "\n".join("\n".join(lines).splitlines()) + "\n"
    if suffix == ".rtf":
        units = memoryview(text.encode("utf-16", "replace")[2:]).cast("h")
        return rb"{\rtf1\ansi\uc1 " + "".join(map(_rtf_unit, units)).encode() + b"}"
    if suffix == ".odt":
        with tempfile.TemporaryDirectory(prefix=".redraft-", dir=scratch) as folder:
            return new_document().save(text, Path(folder, "feedback.odt")).source
    return text.encode("utf-8-sig", "replace")


def _rtf_unit(unit: int) -> str:
    if unit == ord("\n"):
        return "\\par\n"
    return chr(unit) if 32 <= unit < 127 and chr(unit) not in "\\{}" else f"\\u{unit}?"
