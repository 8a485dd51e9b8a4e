import pytest

from redraft.text.edits import Edit
from redraft.text.results import Candidate
from redraft.text.spans import Span
from redraft.text.unfixed import unfixed_words


@pytest.mark.parametrize(
    ("spans", "quoted"),
    [
        ([], ""),
        ([(9, 14)], "“skool”"),
        ([(3, 8)], "“goes to”"),
        ([(9, 9)], "“to skool.”"),
        ([(0, 2), (9, 14), (9, 14)], "“He”, “skool”"),
    ],
)
def test_what_is_left_is_quoted_as_it_will_stand(spans, quoted):
    candidate = Candidate("", 1, 0.0, (Edit(3, 5, "goes"),), tuple(Span(*span) for span in spans))
    assert unfixed_words("He go to skool.", candidate.shifted(40), 40) == quoted
