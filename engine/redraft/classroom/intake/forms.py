"""A sheet of responses from Google Forms or Microsoft Forms. Headings vary, so the cells say what is what."""

from collections import Counter, defaultdict
from functools import partial
from statistics import median

import regex

from redraft.classroom.file_names import folded
from redraft.classroom.intake.download import Download, File, Sender
from redraft.errors import RedraftError
from redraft.text.words import count_words

ADDRESS = regex.compile(r"[^@\s]+@[^@\s]+\.\w+")
_ESSAY_WORDS = 8
"""A column holds essays if its usual answer is this long."""
_NAME_WORDS = 6
_ROWS_EACH = 3
"""An address that usually has this many rows is not one student's."""
_NAME = regex.compile(
    r"(?i)\b(?:(?:sur|first|last|vor|nach)?name|student|nom|prénom|nombre|apellidos?|nome|cognome|naam|na[mv]n|nimi|"
    r"imię|nazwisko|jméno|név|nume|nama|tên|adı?|soyadı?|isim|имя|фамилия|ім['’]я|όνομα|שם|ال[اإ]سم|اسم)\b|"
    r"姓名|名前|氏名|名字|이름|성명|ชื่อ|नाम"
)
_PART_OF_NAME = regex.compile(r"(?i)\b(?:first|last|given|family|sur|vor|nach) ?name|prénom|apellido|cognome")


def responses(rows: list[list[str]], name: str, title: str) -> Download:
    """A later row with the same address and name takes the place of an earlier one."""
    headings, answers = (rows[0], rows[1:]) if rows else ([], [])
    columns = [[row[n].strip() for row in answers if row[n].strip()] for n in range(len(headings))]
    lengths = {n: median(map(count_words, cells)) for n, cells in enumerate(columns) if cells}
    is_prose = {n: any(regex.search(r"\p{L} \p{Ll}{2}", cell) for cell in columns[n]) for n in lengths}
    names = [n for n in lengths if lengths[n] <= _NAME_WORDS and _NAME.search(headings[n])]
    addresses = {n: len(set(columns[n])) for n in lengths if all(map(ADDRESS.fullmatch, columns[n]))}
    names = [n for n in names if n not in addresses and any(regex.search(r"\p{L}", c) for c in columns[n])]
    # A form may ask for the teacher's address, which tells no two students apart.
    telling = [n for n, count in addresses.items() if names or _ROWS_EACH * count > len(answers)]
    address = max(telling, key=addresses.__getitem__, default=None)
    prose = sorted((n for n in lengths if is_prose[n] and n not in names), key=lambda n: -lengths[n])
    essays = sorted(n for n in prose if lengths[n] >= _ESSAY_WORDS) or prose[:1]
    if not essays:
        raise RedraftError(f"{name} has no column of written answers, with one row for each student.")
    by_writer = _by_writer(answers, address, names)
    sharing = Counter(writer.partition(" ")[0] for writer in by_writer if isinstance(writer, str))
    senders = []
    for writer, own in by_writer.items():
        typed = [_name(row, names, headings) for row in own]
        key = writer if isinstance(writer, str) else ""
        mail = key.partition(" ")[0]
        account = key and f"e-mail {mail if sharing[mail] == 1 else key}"
        called = max(typed, key=_care) or key.partition("@")[0] or f"Response {writer}"
        texts = [next((row[n] for row in reversed(own) if row[n].strip()), "") for n in essays]
        files = tuple(
            File(f"answer {number}.txt", partial(str.encode, text, "utf-8", "replace"))
            for number, text in enumerate(texts, 1)
            if text
        )
        senders.append(Sender(called, files, key, account, absence="" if files else "empty"))
    question = " ".join(headings[essays[0]].split())
    return Download("forms", title, tuple(senders), f"{title}: {question}")


def _by_writer(
    rows: list[list[str]], address: int | None, names: list[int]
) -> dict[str | int, list[list[str]]]:
    """By address and name, or by row number where there is no address.

    Students who share a computer may share its account. A key never depends on which of them answered
    first, or a sheet that was sorted would give each the other's marking.
    """
    mails = ["" if address is None else row[address].strip().lower() for row in rows]
    typed = [folded(" ".join(row[n] for n in names)) for row in rows]
    used: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for mail, words in zip(mails, typed, strict=True):
        used[mail].update([words] if words else [])
    found: dict[str | int, list[list[str]]] = defaultdict(list)
    for number, (row, mail, words) in enumerate(zip(rows, mails, typed, strict=True), 1):
        name = min(used[mail]) if len(used[mail]) == 1 else words
        found[" ".join((mail, *name)) if mail else number].append(row)
    return found


def _name(row: list[str], columns: list[int], headings: list[str]) -> str:
    in_parts = any(_PART_OF_NAME.search(headings[n]) for n in columns)
    cells = [" ".join(row[n].split()) for n in columns if row[n].strip()]
    return " ".join(dict.fromkeys(cells) if in_parts else cells[:1])


def _care(name: str) -> tuple[bool, bool, int]:
    """Of two ways in which a student typed their name, the one with capitals and accents."""
    return bool(name), name != name.lower(), sum(not letter.isascii() for letter in name)
