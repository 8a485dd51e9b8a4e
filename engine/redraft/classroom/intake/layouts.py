"""How each school system names the files in its download. Each function gives what it knows, and the rest."""

import html
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import PurePosixPath

import regex

from redraft.classroom.file_names import base_of, students_named
from redraft.classroom.intake.download import Download, File, Sender
from redraft.classroom.intake.entries import Entry
from redraft.errors import RedraftError

_MOODLE = regex.compile(
    r"(?P<address>(?P<name>.*?)_(?P<id>[0-9]+)_assignsubmission_[a-z0-9]+)(?:_(?P<file>.*))?"
)
_CANVAS = regex.compile(
    r"(?:(?P<late>LATE_)?(?P<anon>anon)_(?P<id>[^_]+)"
    r"|(?P<name>[^_A-Z ]*)(?P<late>_LATE|_late)?_(?P<id>[1-9][0-9]*))"
    r"_(?:(?P<typed>text|link)\.html|(?P<attachment>[1-9][0-9]*)_(?P<file>.+))"
)
_BLACKBOARD = regex.compile(r"(?P<whose>.+_.+?)_[^_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
_VERSION = regex.compile(
    r"(?i)(?:vers[iãj]\w{0,4}|verz(?:e|i\w{1,3})|wersja|sürüm|phiên bản|верси[яј]а?|версія|έκδοση"
    r"|גרסה|ال[إا]صدار|เวอร์ชัน|バージョン|版本|버전)"
    r" ?(\d{1,4})"
)
_HEADING = regex.compile(r"(?is)<h1\b[^>]*>(.*?)</h1>")
_LINK = regex.compile(r"""(?i)(?:<a\b[^>]*\bhref=["']|\burl=)([^"'>]+)""")
_TYPED = regex.compile(r"(?ms)^Submission Field:\s*(.*?)\s*^Comments:")
_NOTHING_TYPED = "There is no student submission text data"

Found = tuple[list[Download], list[Entry]]
Named = list[tuple[regex.Match[str], Entry, tuple[str, ...]]]
"""Each entry with the part of its path that fits a pattern, and the parts after that."""


def downloads_in(entries: Sequence[Entry], title: str) -> tuple[list[Download], list[Entry]]:
    """The assignments, the largest first, and the entries that belong to none."""
    for layout in (_moodle, _blackboard, _canvas, _teams):
        downloads, rest = layout(entries, title)
        if downloads and len(rest) <= len(entries) / 2:
            return sorted(downloads, key=lambda download: -len(download.senders)), rest
    return [], list(entries)


def has_system_names(names: Sequence[str]) -> bool:
    """Whether most of a folder's own files and folders are named as Moodle, Canvas or Blackboard does."""
    return bool(downloads_in([Entry((name,), "", bytes) for name in names], "")[0])


def _matching(pattern: regex.Pattern[str], entries: Iterable[Entry]) -> tuple[Named, list[Entry]]:
    named: Named = []
    rest = []
    for entry in entries:
        matches = ((pattern.fullmatch(part), index) for index, part in enumerate(entry.parts))
        match, index = next((each for each in matches if each[0]), (None, 0))
        if match:
            named.append((match, entry, entry.parts[index + 1 :]))
        else:
            rest.append(entry)
    return named, rest


def _by(group: str, named: Named) -> dict[str, Named]:
    groups: dict[str, Named] = defaultdict(list)
    for each in named:
        groups[each[0][group]].append(each)
    return groups


def _path(*parts: str | None) -> str:
    return "/".join(filter(None, parts))


def _in_common(paths: Sequence[Sequence[str]]) -> list[str]:
    """The parts that they all start with."""
    return [same[0] for same in takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))]


def _text(entry: Entry) -> str:
    with suppress(RedraftError):
        return entry.read().decode("utf-8-sig", "replace")
    return ""


def _moodle(entries: Sequence[Entry], title: str) -> Found:
    named, rest = _matching(_MOODLE, entries)
    senders = []
    for id, found in _by("id", named).items():
        files = (
            # Feedback keeps the form that this site's version of Moodle wrote, and so reads.
            File(_path(m["file"], *after), entry.read, f"{m['address']}_" if m["file"] else f"{m[0]}/")
            for m, entry, after in found
        )
        senders.append(Sender(found[0][0]["name"], tuple(files), id))
    shown = regex.sub(r"^[^-]+-(.+)-\d+$", r"\1", title)
    return [Download("moodle", shown, tuple(senders), title)] * bool(senders), rest


def _canvas(entries: Sequence[Entry], title: str) -> Found:
    named, rest = _matching(_CANVAS, entries)
    users = _by("id", named)
    uploads = _by("attachment", [each for each in named if each[0]["attachment"]])
    if not _are_canvas_numbers(users, uploads):
        return [], list(entries)
    senders, source = [], ""
    for id, found in users.items():
        first = found[0][0]
        account = "" if first["anon"] else f"canvas {id}"
        sender = Sender(first["name"] or f"Student {id}", (), id, account, bool(first["late"]))
        for match, entry, after in found:
            if not match["typed"]:
                address, attempt = match[0][: match.start("file")], match["attachment"].zfill(20)
                file = File(_path(match["file"], *after), entry.read, address, attempt)
                sender = replace(sender, files=(*sender.files, file))
                continue
            page = _text(entry)
            if heading := _HEADING.search(page):
                task, _, name = html.unescape(heading[1]).strip().rpartition(": ")
                source, sender = task or source, sender if first["anon"] else replace(sender, name=name)
            if match["typed"] == "link":
                link = _LINK.search(page)
                sender = replace(sender, absence="link", detail=html.unescape(link[1]) if link else "")
            else:
                sender = replace(sender, files=(*sender.files, File("text.html", partial(_unheaded, entry))))
        senders.append(sender)
    return [Download("canvas", source or title, tuple(senders), source)] * bool(senders), rest


def _are_canvas_numbers(users: dict[str, Named], uploads: dict[str, Named]) -> bool:
    """Canvas's are each one user's and one upload's, unlike those in "ana_2026_12_a" or "unit_4_1_ana"."""
    names = [{match["name"] for match, _, _ in found} for found in users.values()]
    files = [{match["file"] for match, _, _ in found} for found in uploads.values()]
    is_one_name = len(uploads) > 1 and all(each == names[0] != {None} for each in names)
    is_counting = is_one_name and (len(users) > 2 or min(map(int, uploads)) < 100)
    return all(len(each) == 1 for each in (*names, *files)) and not is_counting


def _unheaded(entry: Entry) -> bytes:
    """Canvas's heading is not the student's writing."""
    return _HEADING.sub("", entry.read().decode(errors="replace"), count=1).encode()


def _blackboard(entries: Sequence[Entry], title: str) -> Found:
    named, rest = _matching(_BLACKBOARD, entries)
    users = _by("whose", named)
    shared = "_".join(_in_common([whose.split("_")[:-1] for whose in users]))
    senders = []
    for whose, found in users.items():
        time = max(match["time"] for match, _, _ in found)
        found = [each for each in found if each[0]["time"] == time]
        receipt = next((_text(entry) for match, entry, _ in found if not match["file"]), "")
        first_line = regex.match(r"[^:\n]+: *(.*\S) *\((.+)\)", receipt)
        name, user = first_line.groups() if first_line else [whose[len(shared) + 1 :]] * 2
        shared = whose.removesuffix(f"_{user}") if first_line else shared
        files = [File(_path(m["file"], *after), e.read, attempt=time) for m, e, after in found if m["file"]]
        if (typed := _TYPED.search(receipt)) and typed[1] and not typed[1].startswith(_NOTHING_TYPED):
            suffix = ".html" if regex.search(r"</(?:p|div|span)>|<br", typed[1]) else ".txt"
            files.append(File(f"text{suffix}", partial(str.encode, typed[1], "utf-8-sig"), attempt=time))
        senders.append(
            Sender(name, tuple(files), user, f"blackboard {user}", absence="" if files else "empty")
        )
    return [Download("blackboard", shared or title, tuple(senders), shared)] * bool(senders), rest


def _teams(entries: Sequence[Entry], title: str) -> Found:
    """`Student/Assignment/Version N/`, under folders whose names are translated. Drafts have no version."""
    versions: dict[tuple[str, str], dict[int, list[File]]] = defaultdict(lambda: defaultdict(list))
    named, others = _matching(_VERSION, entries)
    depth = None
    for match, entry, after in named:
        if not after or (index := len(entry.parts) - len(after) - 1) < 2:
            others.append(entry)
            continue
        depth, (student, task) = index, entry.parts[index - 2 : index]
        versions[task, student][int(match[1])].append(File(_path(*after), entry.read, "", match[1].zfill(4)))
    tasks: dict[str, dict[str, Sender]] = defaultdict(dict)
    for (task, student), files in versions.items():
        tasks[task][student] = Sender(student, tuple(files[max(files)]), student, f"teams {student}")
    rest = []
    for entry in others:
        if depth is None or len(entry.parts) <= depth:
            rest.append(entry)
            continue
        student, task = entry.parts[depth - 2 : depth]
        if task in tasks:
            draft = Sender(student, (), student, f"teams {student}", absence="draft", detail=entry.parts[-1])
            tasks[task].setdefault(student, draft)
    return [Download("teams", task, tuple(each.values()), task) for task, each in tasks.items()], rest


def loose_files(entries: Sequence[Entry], title: str) -> Download:
    """Google Classroom's folder, or any other. Only the names say whose the files are."""
    folders = _in_common([entry.parts[:-1] for entry in entries])
    paths = [PurePosixPath(*entry.parts[len(folders) :]) for entry in entries]
    named, task = students_named(path.stem for path in paths)
    task = task or _path(*folders[-1:]).removesuffix(".zip") or title
    senders = (
        Sender(name, (File(str(path), entry.read),))
        for entry, path, name in zip(entries, paths, _labels(entries, paths, named.get), strict=True)
    )
    return Download("files", task, tuple(senders), task)


def _labels(
    entries: Sequence[Entry], paths: Sequence[PurePosixPath], student_in: Callable[[str], str | None]
) -> Iterator[str]:
    in_folder = Counter(path.parent for path in paths)
    for entry, path in zip(entries, paths, strict=True):
        if any(part.endswith("(File responses)") for part in entry.parts):
            yield path.stem.rpartition(" - ")[2]
        elif student := student_in(path.stem):
            _, (_, number) = base_of(path.stem)
            yield f"{student} ({number})" if number else student
        elif len(path.parts) == 2 and in_folder[path.parent] == 1:
            yield path.parts[0]
        else:
            yield " - ".join((*path.parts[:-1], path.stem))
