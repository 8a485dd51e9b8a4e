import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from redraft.classroom.drafts import carried
from redraft.classroom.exports.feedback import feedback
from redraft.classroom.exports.word import write_word
from redraft.classroom.joining import merged
from redraft.classroom.review import Mark, new_review, with_marks
from redraft.classroom.settings import Settings
from redraft.documents import open_document

from .essays import HOLIDAY, checked, confirmed, decided, unchecked, verdicts


def test_decisions_on_unchanged_sentences_stay_and_only_new_words_or_contexts_are_checked():
    old = decided(confirmed(HOLIDAY), "big", verdict="dismissed")
    new = carried(old, unchecked("🎉 Hello there.\r\n\r\n" + old.text.replace("\n", "\r\n")))
    assert verdicts(new) == verdicts(old)
    assert [sentence.text for sentence in new.to_check] == ["🎉 Hello there.", "My holiday"]
    assert (new.draft, new.earlier) == (2, ())


def test_new_line_ends_alone_are_no_new_draft():
    old = confirmed(HOLIDAY)
    assert carried(old, unchecked(old.text.replace("\n", "\r\n"))).draft == 1


@pytest.mark.parametrize(
    ("shorthand", "now", "outcome"),
    [
        ("Last year we [go>went] to the sea.", "Last year we went to the sea.", "fixed"),
        ("Last year we [go>went] to the sea.", "Last year we goed to the sea.", "rewritten"),
        ("Last year we [go>went] to the sea.", "Last year we go to the big sea.", "unchanged"),
        ("Last year we [go>went] to the sea.", "Cats purr.", "removed"),
        ("We discussed [about >]the plan.", "We discussed the plan.", "fixed"),
        ("We discussed [about >]the plan.", "We discussed about the plans.", "unchanged"),
        ("I want [go>to go] home now.", "I want to go home now.", "fixed"),
        ("I want [go>to go] home now.", "I want go home today.", "unchanged"),
        ("We all went [home>home.]", "We all went home.", "fixed"),
        ("This is a [strange] idea.", "This is a new idea.", "rewritten"),
    ],
)
def test_the_teacher_sees_what_became_of_an_error(shorthand, now, outcome):
    assert [each.outcome for each in carried(confirmed(shorthand), unchecked(now)).earlier] == [outcome]


def test_an_error_left_in_a_changed_sentence_comes_back_for_a_second_look():
    old = decided(confirmed("He [go>goes] to [scool>school] by bus."), "scool", comment="Third time!")
    (mark,) = (new := carried(old, unchecked("He goes to scool by bus."))).marks
    assert (mark.of(new.text), mark.verdict, mark.comment) == ("scool", "unreviewed", "Third time!")


def test_repeated_sentences_keep_their_own_decisions():
    old = confirmed("He [go>goes] home. He [go>goes] home.")
    old = decided(old, "go", verdict="dismissed")
    new = carried(old, unchecked("Hello. " + old.text))
    assert [mark.verdict for mark in new.marks] == ["dismissed", "confirmed"]


def test_a_new_context_keeps_decisions_and_forgets_unreviewed_findings():
    old = checked("It is hot. We [swim>swam]. He [go>goes] home. She [have>has] tea.")
    new = carried(decided(old, "go", verdict="confirmed"), unchecked(old.text.replace("is hot", "was hot")))
    assert verdicts(new) == {"go": "confirmed", "have": "unreviewed"}
    assert [sentence.text for sentence in new.to_check] == ["It was hot.", "We swim.", "He go home."]


@given(st.integers(0, 180), st.integers(0, 30), st.text("ab .\n🎉", max_size=12))
def test_no_edit_moves_a_mark_onto_other_words_or_loses_it(start, length, inserted):
    old = confirmed(HOLIDAY)
    new = carried(old, unchecked(old.text[:start] + inserted + old.text[start + length :]))
    assert all(mark.of(new.text) == mark.finding.text == mark.finding.of(new.text) for mark in new.marks)
    assert sum(mark.verdict == "confirmed" for mark in new.marks) + len(new.earlier) == len(old.marks)


def test_two_copies_keep_each_others_decisions():
    base = with_marks(checked(HOLIDAY), [Mark(0, 2, "confirmed")])
    ours = with_marks(decided(base, "go", verdict="confirmed"), drop=[base.marks[0]])
    theirs = structs.replace(decided(base, "about", verdict="dismissed"), closing="Well done.")
    both = merged(base, ours, theirs)
    assert verdicts(both) == verdicts(checked(HOLIDAY)) | {"go": "confirmed", "about": "dismissed"}
    assert both.closing == "Well done."


def test_a_late_check_does_not_undo_the_other_copys_decision():
    theirs = decided(checked(HOLIDAY), "go", verdict="confirmed")
    assert merged(unchecked(theirs.text), checked(HOLIDAY), theirs) == theirs


def test_a_decision_follows_the_draft_that_the_other_copy_opened():
    base = checked(HOLIDAY)
    theirs = carried(base, unchecked("Dear Sir,\n\n" + base.text))
    both = merged(base, decided(base, "go", verdict="confirmed"), theirs)
    assert (both.text, verdicts(both)["go"], both.to_check) == (theirs.text, "confirmed", theirs.to_check)


RUN_ON = (
    "We [go>went] to the lake on Sunday, my brother [swim>swam] across it very fast, "
    "[evryone>everyone] was tired in the evening, we ate two [pizza>pizzas] at home."
)
SPLIT = (
    "We went to the lake on Sunday. My brother [swim>swam] across it very fast. "
    "[Evryone>Everyone] was tired in the evening. We ate two [pizza>pizzas] at home."
)


def test_errors_are_followed_into_the_parts_of_a_split_sentence():
    new = carried(confirmed(RUN_ON), unchecked(checked(SPLIT).text))
    assert [each.outcome for each in new.earlier] == ["fixed", "unchanged", "unchanged", "unchanged"]
    assert [(m.span, m.correction) for m in new.marks] == [
        (m.span, m.correction) for m in checked(SPLIT).marks
    ]


def test_errors_are_followed_into_a_joined_sentence():
    new = carried(confirmed(SPLIT), unchecked(checked(RUN_ON).text))
    assert [each.outcome for each in new.earlier] == ["unchanged"] * 3
    assert [mark.correction for mark in new.marks] == ["swam", "everyone", "pizzas"]


def test_a_sentence_that_was_cut_out_is_not_taken_for_joined():
    old = confirmed("We stayed at the lake for the whole of Sunday. I [has>have] a cat.")
    (fate,) = carried(old, unchecked("We stayed at the lake for the whole of Monday.")).earlier
    assert fate.outcome == "removed"


@pytest.mark.parametrize("level", ["codes", "corrections"])
def test_a_marked_file_that_comes_back_does_not_have_its_comments_twice(tmp_path, level):
    def given_back(review, source, name):
        write_word(source, feedback(review, Settings(), level, True), "Ms Li", tmp_path / name)
        return [comment.text for comment in open_document(tmp_path / name).comments]

    first = decided(confirmed("He [go>goes] home. It is [colt>cold]."), "colt", comment="Say it aloud")
    (tmp_path / "ana.txt").write_text(first.text)
    once = given_back(first, tmp_path / "ana.txt", "once.docx")
    second = carried(first, new_review(open_document(tmp_path / "once.docx")))
    twice = given_back(second, tmp_path / "once.docx", "twice.docx")
    assert twice == once if level == "codes" else not any("aloud" in text for text in twice)
