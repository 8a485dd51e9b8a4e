"""The real engine process with a table in place of its models, so that no window test depends on weights."""

import re
import time
from dataclasses import replace
from types import SimpleNamespace

from redraft.errors import NotChecked
from redraft.interruption import stop_if_asked
from redraft.serve.stdio import serve
from redraft.text.edits import Edit, apply_edits
from redraft.text.grouped import in_groups
from redraft.text.kinds import kind_of
from redraft.text.points import Point
from redraft.text.results import Candidate, Evidence, Finding
from redraft.text.spans import Span

MISTAKES = {
    r"(?<=[Hh]e )go\b": ("goes", "R:VERB:SVA"),
    r"(?<=[Hh]e )have\b": ("has", "R:VERB:SVA"),
    r"(?<=sister )were\b": ("was", "R:VERB:SVA"),
    r"(?<=three )cat\b": ("cats", "R:NOUN:NUM"),
    r"(?<=three )friend\b": ("friends", "R:NOUN:NUM"),
    r"(?<=two )pierogi\b": ("pierogis", "R:NOUN:NUM"),
    r"(?<=forward )seeing\b": ("to seeing", "M:PREP"),
    r"\bbeutiful\b": ("beautiful", "R:SPELL"),
    r"\b(becuase|becouse)\b": ("because", "R:SPELL"),
    r"\bfrend\b": ("friend", "R:SPELL"),
    r"\brecieved\b": ("received", "R:SPELL"),
    r"\bwether\b": ("weather|whether|wetter", "R:SPELL"),
    r"(?<=I )have(?= twenty years\b)": ("am|have lived", "R:VERB"),
    r"(?<=I have twenty )years\b": ("years old", "M:ADJ"),
}
"""A bar separates suggestions."""
POINTS = {"goes": ("third-person-s", "subject"), "has": ("third-person-s", "subject")}
"""By suggestion: a grammar point, and its name for the cause, which is the word before."""
TOGETHER = ("am", "years old")
IN_THE_PAST = {r"(?<=[Ww]e )swim\b": ("swam", "R:VERB:TENSE")}
"""Mistakes only where the context has "Yesterday"."""
OTHER_SPELLING = {
    "british": {r"\bcolor\b": ("colour", "R:SPELL")},
    "american": {r"\bcolour\b": ("color", "R:SPELL")},
}
SUGGESTIONS = {
    "": ("the", ",", "a"),
    "of": ("on", "from"),
    "make": ("take", "do", "made"),
    "will": ("will be able",),
}
"""For the words that a teacher points at, or has begun with."""
UNFIXABLE = r"\bmuch fastly\b"
"""It has no finding, and every candidate leaves it unfixed."""
NOT_ENGLISH = ("Hola", "Creo")
ENDLESS = "never finishes"
"""A sentence with these words is worked on until it is cancelled or a more urgent one comes."""
EARLY = "seemingly"
"""It has an early underline, and no final one."""
LARGEST_TAU = 100
"""Above it the dictionary detector finds nothing."""
AUTOS_DEGREE = 3


def point_of(text, start, old, new):
    if new not in POINTS:
        return None
    (id, name), cause = POINTS[new], re.search(r"\w+(?=\W*$)", text[:start])
    return Point(id, {name: cause[0], "old": old, "new": new}, (Span(*cause.span()),))


def findings_in(sentence, spelling):
    while ENDLESS in sentence.text:
        stop_if_asked()
        time.sleep(0.01)
    if sentence.text.startswith(NOT_ENGLISH):
        raise NotChecked("This does not look like English.")
    in_the_past = any("Yesterday" in text for text in sentence.context)
    mistakes = MISTAKES | OTHER_SPELLING.get(spelling, {}) | (IN_THE_PAST if in_the_past else {})
    findings = [
        Finding(
            *match.span(),
            match[0],
            errant_type,
            score=0.9,
            message=f"Write “{right.split('|')[0]}” for “{match[0]}”.",
            suggestions=tuple(right.split("|")),
            kind=kind_of(errant_type),
            hint="Read this part aloud.",
            gap=match.span()[right.startswith(match[0])] if errant_type.startswith("M:") else None,
            point=point_of(sentence.text, match.start(), match[0], right),
        ).shifted(sentence.start)
        for wrong, (right, errant_type) in mistakes.items()
        for match in re.finditer(wrong, sentence.text)
    ]
    findings.sort(key=lambda finding: finding.start)
    group = [finding for finding in findings if finding.suggestions[0] in TOGETHER]
    return tuple(replace(each, group=group[0].start) if each in group else each for each in findings)


class ScriptedChecker:
    runtime = SimpleNamespace(device="CPU", notice="", at_once=1)

    def check(self, sentence, detection, spelling="either", early=False):
        if early:
            spans = (Span(*match.span()) for match in re.finditer(EARLY, sentence.text))
            return tuple(
                Finding(s.start, s.end, EARLY, "UNK", 0.9, "", ()).shifted(sentence.start) for s in spans
            )
        return findings_in(sentence, spelling) if detection.tau <= LARGEST_TAU else ()

    def correct(self, sentence, degree, n, search="local", unfiltered=False, unfixed=True, spelling="either"):
        """The first candidate mends everything, and each of the others one mistake or group."""
        findings = findings_in(sentence, spelling)
        edits = tuple(
            Edit(f.start, f.end, f.suggestions[0], f.type, f.message, f.group, f.point) for f in findings
        )
        matches = re.finditer(UNFIXABLE, sentence.text) if unfixed else ()
        left = tuple(Span(*match.span()).shifted(sentence.start) for match in matches)
        degree = AUTOS_DEGREE if degree == "auto" else degree
        return tuple(
            Candidate(apply_edits(sentence.text, chosen, sentence.start), degree, 0.0, chosen, left)
            for chosen in dict.fromkeys([edits, *map(tuple, in_groups(edits))])
        )[:n]

    def describe(self, sentence, edits):
        """An edit from the table has the table's type, and any other is a change of word."""
        types = dict(MISTAKES.values())
        return tuple(replace(edit, type=types.get(edit.replacement.strip(), "R:OTHER")) for edit in edits)

    def suggest(self, sentence, span, begun="", spelling="either"):
        return SUGGESTIONS.get(begun or span.shifted(-sentence.start).of(sentence.text), ())

    def evidence(self, sentence, span):
        return Evidence(0.9, span.shifted(-sentence.start).of(sentence.text), -9.0, -2.0, 0.8)


def main():
    serve(load=lambda device, progress: ScriptedChecker())


if __name__ == "__main__":
    main()
