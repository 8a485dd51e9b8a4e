"""Downloads as school systems make them, and each system's rules for taking feedback back."""

import io
import zipfile

from redraft.classroom.folder import Folder
from redraft.classroom.intake.opening import opened, take_in
from redraft.classroom.intake.placing import place_for

ESSAYS = (
    "My frend lives near the old bridge. We walk there on Sundays.",
    "The market opens at six. He go there with a basket every morning.",
    "Our garden is beutiful in May. Bees sit on all the flowers.",
    "I recieved a telescope last winter. The moon looks very close now.",
)
TASK = "Describe a place that matters to you."


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2026, 3, 12, 16, 0, 0)), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def download(path, files):
    path.write_bytes(zipped(files))
    return path


def from_moodle(*students, file="essay.txt"):
    return {f"{name}_{id}_assignsubmission_file/{file}": text for name, id, text in students}


def worksheet(*students, comment=""):
    """Of names and IDs. Only cells with a space are quoted, as Moodle does it."""
    headings = (
        'Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",'
        '"Last modified (submission)","Last modified (grade)","Feedback comments"'
    )
    rows = (
        f'"Participant {id}","{name}",s{id % 100}@school.example,"Submitted for grading",,20.00,Yes,'
        f'"Thursday, 12 March 2026, 3:10 PM",-,{comment}'
        for name, id, *_ in students
    )
    return "\n".join((headings, *rows, "")).encode("utf-8-sig")


def taken(source, home, warn=print):
    """The folder of its largest assignment."""
    with opened(source) as downloads:
        return take_in(downloads[0], place_for(downloads[0], home), source, warn, lambda *_: None).folder


def essays_in(folder):
    return {essay.name: essay for essay in Folder(folder, print).listing().essays.values()}


def texts_in(folder):
    return {name: essay.review.text.strip() for name, essay in essays_in(folder).items()}


def moodle_import(feedback, participants):
    """Each participant's files. A part of the path must read: anything, an ID, a plugin's type and name."""
    given = {}
    with zipfile.ZipFile(feedback) as archive:
        for name in archive.namelist():
            parts = [part.split("_") for part in name.split("/")]
            for words in parts if not name.rpartition("/")[2].startswith((".", "~")) else ():
                is_plugin = words[2:4] in (["assignsubmission", "file"], ["assignsubmission", "onlinetext"])
                if is_plugin and words[1].isdigit() and int(words[1]) in participants:
                    given.setdefault(int(words[1]), {})[name] = archive.read(name)
                    break
    return given


def canvas_import(feedback, uploads):
    """Each user's comments, under the original's name. `uploads` has it by user and attachment."""
    given = {}
    with zipfile.ZipFile(feedback) as archive:
        for name in archive.namelist():
            words = name.rpartition("/")[2].split("_")
            ids = tuple(int(word) for word in words[:-1] if word.isdigit())[:2]
            if ids in uploads and not name.startswith("._") and not words[-1].startswith("link"):
                given.setdefault(ids[0], {})[uploads[ids]] = archive.read(name)
    return given
