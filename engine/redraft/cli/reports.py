"""Findings and candidates for people to read. The essay only ever appears as literal `Text`."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from redraft.terminal import inline
from redraft.text.edits import Edit
from redraft.text.grouped import in_groups
from redraft.text.results import Candidate, Check, Correction, Finding, Kind, Unchecked
from redraft.text.spans import Span
from redraft.text.unfixed import unfixed_words

CONTEXT = 36
COLOURS: dict[Kind, str] = {
    "spelling": "red",
    "grammar": "blue",
    "punctuation": "yellow",
    "word choice": "magenta",
}


class Places:
    """Turns offsets into `name:line:column`, which editors can jump to."""

    def __init__(self, name: str, text: str) -> None:
        self._name, self._text = inline(name), text
        self._starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]

    def of(self, offset: int) -> str:
        line = bisect_right(self._starts, offset)
        return f"{self._name}:{line}:{offset - self._starts[line - 1] + 1}"

    def around(self, span: Span) -> tuple[str, str]:
        """A few words on either side, from the same line."""
        before = self._text[max(0, span.start - CONTEXT - 1) : span.start]
        after = self._text[span.end : span.end + CONTEXT + 1]
        before, after = re.split(r"[\r\n]", before)[-1], re.split(r"[\r\n]", after)[0]
        if len(before) > CONTEXT:
            before = "…" + before.split(" ", 1)[-1]
        if len(after) > CONTEXT:
            after = after.rsplit(" ", 1)[0] + "…"
        return inline(before), inline(after)

    def not_checked(self, span: Unchecked) -> str:
        return f"{self.of(span.start)}: not checked: {inline(span.reason)}"


def findings_report(name: str, check: Check) -> Iterator[Text]:
    places = Places(name, check.text)
    for group in in_groups(check.findings):
        for finding in group:
            yield from _finding(finding, places)
        if len(group) > 1:
            yield Text(f"    The first suggestions of these {len(group)} findings go together.", "bold")
        yield Text()
    for span in check.unchecked:
        yield Text(places.not_checked(span), "yellow")
    summary = count(len(check.findings), "finding") if check.findings else "Nothing found"
    if check.unchecked:
        summary += f", but {count(len(check.unchecked), 'part')} of the text could not be checked"
    yield Text(f"{summary}.", "bold")


def _finding(finding: Finding, places: Places) -> Iterator[Text]:
    colour, words = COLOURS[finding.kind], inline(finding.text)
    before, after = places.around(finding)
    yield Text.assemble(
        (f"{places.of(finding.start)}: ", "bold"), (f"{finding.kind}: ", colour), inline(finding.message)
    )
    yield Text.assemble("    ", before, (words, f"bold {colour}"), after)
    suggestions = " | ".join(inline(each) if each.strip() else "(remove)" for each in finding.suggestions)
    yield Text.assemble(
        " " * (4 + cell_len(before)),
        ("^" * max(1, cell_len(words)), colour),
        (f" {suggestions}", "green") if suggestions else (" no suggestion", "dim"),
    )


def candidates_report(name: str, correction: Correction) -> Iterator[Text]:
    places = Places(name, correction.text)
    for sentence in correction.sentences:
        yield Text.assemble((f"{places.of(sentence.start)}: ", "bold"), inline(sentence.of(correction.text)))
        for rank, candidate in enumerate(sentence.candidates, 1):
            yield Text.assemble((f"{rank:>4}. ", "dim"), _changes(correction.text, sentence, candidate))
            yield from _cautions(correction.text, sentence, candidate)
        yield Text()


def unfixed_warnings(name: str, correction: Correction) -> Iterator[str]:
    """A line for each sentence that its first candidate may leave wrong."""
    places = Places(name, correction.text)
    for sentence in correction.sentences:
        best = sentence.candidates[0]
        if words := unfixed_words(sentence.of(correction.text), best, sentence.start):
            place = places.of(min(span.start for span in best.unfixed))
            yield f"{place}: may still be wrong: {inline(words)}"


def _cautions(text: str, sentence: Span, candidate: Candidate) -> Iterator[Text]:
    for group in in_groups(candidate.edits):
        if len(group) > 1:
            changes = Text(" … ").join(_change(text, edit) for edit in group)
            yield Text.assemble(("      Only together: ", "dim"), changes)
    if words := unfixed_words(sentence.of(text), candidate, sentence.start):
        yield Text(f"      May still be wrong: {inline(words)}", "yellow")


def _changes(text: str, sentence: Span, candidate: Candidate) -> Text:
    if not candidate.edits:
        return Text("No sure correction" if candidate.unfixed else "Nothing to change", "dim")
    line, position = Text(), sentence.start
    for edit in sorted(candidate.edits, key=lambda edit: (edit.start, edit.end)):
        line.append(inline(text[position : edit.start])).append(_change(text, edit))
        position = edit.end
    return line.append(inline(text[position : sentence.end]))


def _change(text: str, edit: Edit) -> Text:
    """Marked as `git diff --word-diff` does, so that it can be read without colour."""
    change = Text()
    if edit.end > edit.start:
        change.append(f"[-{inline(edit.of(text))}-]", "red")
    if edit.replacement:
        change.append(f"{{+{inline(edit.replacement)}+}}", "green")
    return change


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
