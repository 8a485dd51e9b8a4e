"""Whatever the learner has turned down or accepted, they are never offered part of a group."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.session.filter import SuggestionFilter, edit_for, ways_to_mend
from redraft.session.ignored import Ignored, places_of
from redraft.text.edits import Edit, apply_edits
from redraft.text.grouped import in_groups
from redraft.text.results import Candidate

from ..classroom.essays import parse, shorthands

AGE = "I [&1have>am|have lived] twenty [&1years>years old|summers] and two [cat>cats|dogs]."


def mending_all(text, findings):
    edits = tuple(edit_for(finding, finding.suggestions[0]) for finding in findings)
    return Candidate(apply_edits(text, edits), 2, 0.0, edits)


def test_a_group_has_one_way_to_mend_it_and_a_lone_finding_one_for_each_suggestion():
    text, findings = parse(AGE)
    assert [apply_edits(text, way) for group in in_groups(findings) for way in ways_to_mend(group)] == [
        "I am twenty years old and two cat.",
        "I have twenty years and two cats.",
        "I have twenty years and two dogs.",
    ]


def test_an_underline_whose_edit_is_withheld_with_its_group_is_listed_as_unfixed():
    text, findings = parse("[Hee>He] [go>goes] home.")
    ignored = Ignored(pytest.fail)
    ignored.dismiss(text, findings[0])
    candidate = mending_all(text, [replace(finding, group=0) for finding in findings])
    [offered] = SuggestionFilter(ignored).candidates(text, [candidate], findings)
    assert not offered.edits and [span.of(text) for span in offered.unfixed] == ["go"]


@given(shorthands(), st.data())
def test_groups_are_withheld_whole(shorthand, data):
    text, findings = parse(shorthand)
    some = st.lists(st.sampled_from(findings), max_size=2)
    ignored, dismissed = Ignored(pytest.fail), data.draw(some)
    ignored.places = {place for finding in dismissed for place in places_of(text, finding)}
    ignored.words = {finding.text for finding in data.draw(some)}
    unwanted = SuggestionFilter(ignored)
    for finding in data.draw(some):
        earlier = apply_edits(text, [edit_for(finding, finding.suggestions[0])])
        end = finding.start + len(finding.suggestions[0])
        unwanted.note_accepted(earlier, [Edit(finding.start, end, finding.text)])
    candidate = mending_all(text, findings)
    [offered] = unwanted.candidates(text, [candidate], findings)
    shown = unwanted.findings(text, findings)
    assert all(group in in_groups(candidate.edits) for group in in_groups(offered.edits))
    assert all(group in in_groups(findings) for group in in_groups(shown))
    assert not set(dismissed) & set(shown) and offered.text == apply_edits(text, offered.edits)


@given(shorthands(), st.integers(0, 500))
def test_a_group_is_still_named_by_its_first_member_when_shifted(shorthand, by):
    text, findings = parse(shorthand)
    for items in (
        [finding.shifted(by) for finding in findings],
        mending_all(text, findings).shifted(by).edits,
    ):
        assert all(group[-1].group in (None, group[0].start) for group in in_groups(items))
