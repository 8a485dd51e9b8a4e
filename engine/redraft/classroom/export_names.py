"""The names of the exports, by which they are also told from essays."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from redraft.classroom.file_names import natural

CLASS_PAGE = "class-report.html"
FINDINGS = "class-findings.csv"
WORKBOOK = "class-findings.xlsx"
CONFIRMED = "class-confirmed.m2"
ALL_ESSAYS = "class-essays.pdf"
WORKSHEET = "class-worksheet.pdf"
ANSWER_KEY = "class-worksheet-key.pdf"
WORKSHEET_WORD = "class-worksheet.docx"
ANSWER_KEY_WORD = "class-worksheet-key.docx"
GRADES = "class-grades.csv"
FEEDBACK = "feedback.zip"
FOR_MOODLE = "grades-for-moodle.csv"
_FOR_THE_CLASS = (
    *(CLASS_PAGE, ALL_ESSAYS, FINDINGS, GRADES, WORKBOOK, CONFIRMED),
    *(WORKSHEET, ANSWER_KEY, WORKSHEET_WORD, ANSWER_KEY_WORD, FEEDBACK, FOR_MOODLE),
)
_MARKED = ".marked"
_LONGEST_STEM = 200


def is_export(name: str) -> bool:
    return name in _FOR_THE_CLASS or (
        Path(name).stem.endswith(_MARKED) and Path(name).suffix in (".docx", ".pdf", ".html")
    )


def is_marked_word(name: str) -> bool:
    """An export's name, which is also that of the next draft if a student wrote it in that file."""
    return name.endswith(f"{_MARKED}.docx")


def stems(files: Sequence[Path]) -> dict[Path, str]:
    """Each essay's exports, less their suffix. They differ even on a disk that ignores case."""
    shared = Counter(file.stem.casefold() for file in files)
    # No export may take the place of a draft that was handed back under its name.
    shared.update(file.stem.casefold().removesuffix(_MARKED) for file in files if is_marked_word(file.name))
    taken: Counter[str] = Counter()
    result = {}
    for file in sorted(files, key=lambda file: natural(file.name)):
        name = file.stem if shared[file.stem.casefold()] == 1 else file.name
        name = name.encode(errors="replace")[:_LONGEST_STEM].decode(errors="ignore")
        while taken[name.casefold()]:
            taken[name.casefold()] += 1
            name = f"{name} {taken[name.casefold()]}"
        taken[name.casefold()] += 1
        result[file] = name + _MARKED
    return result
