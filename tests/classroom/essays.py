"""Reviews written in a shorthand: `She [go>goes R:VERB:SVA 0.9] home.` is a finding with one suggestion.

A bar separates suggestions. Findings that begin with the same `&1` are a group.
"""

import re
from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st
from msgspec import structs

from redraft import storage
from redraft.classroom import decisions
from redraft.classroom.folder import Essay, Folder
from redraft.classroom.review import Submission, new_review, with_answers
from redraft.classroom.store import SUBFOLDER
from redraft.documents import Document
from redraft.text.kinds import kind_of
from redraft.text.points import Point
from redraft.text.results import Finding

FINDING = re.compile(r"\[(&\d)?([^>\]]+?)(?:>([^\]]*?))?(?: ([MRU]:[A-Z:]+))?(?: (0\.\d+))?\]")

HOLIDAY = (
    "My holiday\n\n"
    "Last summer we [go>went R:VERB:TENSE 0.97] to the sea. I [recieved>received R:SPELL 0.99] a kite. "
    "We discussed [about > U:PREP 0.85]the weather.\n\n"
    "I am looking forward [seeing>to seeing M:PREP 0.7] it again. "
    "It was a [big>great R:ADJ 0.45] trip. Everyone was happy."
)


def parse(shorthand):
    text, findings, position, groups = "", [], 0, {}
    for match in FINDING.finditer(shorthand):
        group, words, correction, name, score = match.groups()
        text += shorthand[position : match.start()]
        name = name or ("UNK" if correction is None else "R:OTHER")
        findings.append(
            Finding(
                len(text),
                len(text) + len(words),
                words,
                name,
                float(score or 0.9),
                f"Write “{correction.split('|')[0]}”." if correction else "Look at this again.",
                () if correction is None else tuple(correction.split("|")),
                kind_of(name),
                hint="Read this part aloud.",
                group=group and groups.setdefault(group, len(text)),
            )
        )
        text, position = text + words, match.end()
    return text + shorthand[position:], findings


def unchecked(text):
    return new_review(Document(text))


def checked(shorthand):
    text, findings = parse(shorthand)
    review = unchecked(text)
    return with_answers(review, findings, dict.fromkeys(sentence.start for sentence in review.sentences))


def confirmed(shorthand):
    review = checked(shorthand)
    return decisions.confirm(review, review.marks).applied(review)


def mark_on(review, words):
    return next(mark for mark in review.marks if mark.of(review.text).strip() == words)


def decided(review, words, **changes):
    return decisions.put(review, [replace(mark_on(review, words), **changes)]).applied(review)


def verdicts(review):
    return {mark.of(review.text).strip(): mark.verdict for mark in review.marks}


def essay(review, name="essay.txt"):
    return Essay(Path(name), review)


def hand_in(folder, name, review):
    """Put an essay in a folder, with its review saved."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(review.text.encode())
    return Folder(folder, print).save(Essay(folder / name, review))


def on_disk(folder, name):
    return nameless(Folder(folder, print).open(folder / name).review)


def nameless(review):
    return structs.replace(review, submission=Submission())


@st.composite
def shorthands(draw):
    """One sentence with a finding on each of its long words. Its groups may interleave."""
    groups = draw(st.lists(st.sampled_from(["", "&1", "&2"]), min_size=2, max_size=6))
    scores = st.sampled_from([0.3, 0.7, 0.99])
    findings = (
        f"[{group * (groups.count(group) > 1)}wrong{number}>right{number}|other{number} {draw(scores)}]"
        for number, group in enumerate(groups)
    )
    return f"We saw {' and '.join(findings)} today."


def remarked(shorthand, closing):
    return structs.replace(confirmed(shorthand), closing=closing)


def rename(folder, **names):
    """Give several `.txt` essays new names at once, as in `ana="ben", ben="ana"`."""
    for old in names:
        (folder / f"{old}.txt").rename(folder / f".{old}")
    for old, new in names.items():
        (folder / f".{old}").rename(folder / f"{new}.txt")


def rewrite(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def conflict_copy(essay, name, review):
    """As a sync client keeps what another computer saved."""
    review = structs.replace(review, submission=essay.review.submission)
    storage.store(essay.path.parent / SUBFOLDER / name, review)


THERE_IS, EVERYONE = "there-is-are", "everyone-singular"
POINTED = (
    "My town\n\nThere [is>are R:VERB:SVA] two parks here. Everybody [like>likes R:VERB:SVA] them a lot. "
    "There [is>are R:VERB:SVA] many old trees. We [realy>really R:SPELL] love to go there. "
    "We meet [in>on R:PREP] Sundays at noon."
)


def pointed(review):
    """With a grammar point for each "is" and "like", as the engine gives."""

    def with_point(mark):
        if not (id := {"is": THERE_IS, "like": EVERYONE}.get(mark.of(review.text))):
            return mark
        return replace(mark, point=Point(id), finding=replace(mark.finding, point=Point(id)))

    return structs.replace(review, marks=tuple(map(with_point, review.marks)))
