"""The real engine process with a table in place of its models, so that no window test depends on weights."""

import re
import time
from types import SimpleNamespace

from redraft.errors import NotChecked
from redraft.interruption import stop_if_asked
from redraft.serve.stdio import serve
from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import kind_of
from redraft.text.results import Candidate, Evidence, Finding

MISTAKES = {
    r"(?<=[Hh]e )go\b": ("goes", "R:VERB:SVA"),
    r"(?<=[Hh]e )have\b": ("has", "R:VERB:SVA"),
    r"(?<=sister )were\b": ("was", "R:VERB:SVA"),
    r"(?<=three )cat\b": ("cats", "R:NOUN:NUM"),
    r"(?<=three )friend\b": ("friends", "R:NOUN:NUM"),
    r"(?<=forward )seeing\b": ("to seeing", "M:PREP"),
    r"\bbeutiful\b": ("beautiful", "R:SPELL"),
    r"\b(becuase|becouse)\b": ("because", "R:SPELL"),
    r"\bfrend\b": ("friend", "R:SPELL"),
    r"\brecieved\b": ("received", "R:SPELL"),
}
NOT_ENGLISH = ("Hola", "Creo")
ENDLESS = "never finishes"
"""A sentence with these words is worked on until it is cancelled or a more urgent one comes."""
LARGEST_TAU = 100
"""Above it the dictionary detector finds nothing."""
AUTOS_DEGREE = 3


def findings_in(sentence):
    while ENDLESS in sentence.text:
        stop_if_asked()
        time.sleep(0.01)
    if sentence.text.startswith(NOT_ENGLISH):
        raise NotChecked("This does not look like English.")
    findings = [
        Finding(
            *match.span(),
            match[0],
            errant_type,
            score=0.9,
            message=f"Write “{right}” for “{match[0]}”.",
            suggestions=(right,),
            kind=kind_of(errant_type),
            hint="Read this part aloud.",
            gap=match.start() if errant_type.startswith("M:") else None,
        ).shifted(sentence.start)
        for wrong, (right, errant_type) in MISTAKES.items()
        for match in re.finditer(wrong, sentence.text)
    ]
    return tuple(sorted(findings, key=lambda finding: finding.start))


class ScriptedChecker:
    runtime = SimpleNamespace(device="CPU", notice="")

    def check(self, sentence, detection):
        return findings_in(sentence) if detection.tau <= LARGEST_TAU else ()

    def correct(self, sentence, degree, n, search="local"):
        """The first candidate mends everything, and each of the others one mistake."""
        findings = findings_in(sentence)
        edits = tuple(Edit(f.start, f.end, f.suggestions[0], f.type, f.message) for f in findings)
        degree = AUTOS_DEGREE if degree == "auto" else degree
        return tuple(
            Candidate(apply_edits(sentence.text, chosen, sentence.start), degree, 0.0, chosen)
            for chosen in dict.fromkeys([edits, *((edit,) for edit in edits)])
        )[:n]

    def evidence(self, sentence, span):
        return Evidence(0.9, span.shifted(-sentence.start).of(sentence.text), -9.0, -2.0, 0.8)


def main():
    serve(load=lambda device, progress: ScriptedChecker())


if __name__ == "__main__":
    main()
