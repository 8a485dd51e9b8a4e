from redraft.cli.reports import candidates_report, findings_report
from redraft.text.edits import Edit
from redraft.text.results import Candidate, Check, CorrectedSentence, Correction, Finding, Unchecked


def plain(lines):
    return [line.plain for line in lines]


def finding(text, word, *suggestions):
    start = text.index(word)
    return Finding(start, start + len(word), word, "UNK", 0.9, f"Check “{word}”.", suggestions)


def test_a_finding_is_placed_and_pointed_at():
    text = "Title\r\n饺子 are taste.\r\nMore."
    assert plain(findings_report("a.txt", Check(text, (finding(text, "taste", "tasty", ""),), ()))) == [
        "a.txt:2:8: grammar: Check “taste”.",
        "    饺子 are taste.",
        "             ^^^^^ tasty | (remove)",
        "",
        "1 finding.",
    ]


def test_the_essay_is_neither_markup_nor_an_escape_sequence():
    text = "[bold]x[/red] :smile: \x1b]0;title\x07 \x9b2J"
    lines = plain(findings_report("[b].txt", Check(text, (finding(text, "[/red]", "\x1b[31m"),), ())))
    assert lines[0].startswith("[b].txt:1:8") and lines[1] == "    [bold]x[/red] :smile: �]0;title� �2J"
    assert "".join(lines).isprintable()


def test_unchecked_text_never_looks_clean():
    assert plain(findings_report("a.txt", Check("饺子", (), (Unchecked(0, 2, "It is not English."),)))) == [
        "a.txt:1:1: not checked: It is not English.",
        "Nothing found, but 1 part of the text could not be checked.",
    ]


def test_candidates_can_be_read_without_colour():
    candidates = Candidate("She goes.", 1, 0, (Edit(8, 10, "goes"),)), Candidate("She go.", 1, -1, ())
    correction = Correction("Hi. She go.", (CorrectedSentence(4, 11, candidates),), ())
    assert plain(candidates_report("a.txt", correction)) == [
        "a.txt:1:5: She go.",
        "   1. She [-go-]{+goes+}.",
        "   2. Nothing to change",
        "",
    ]
