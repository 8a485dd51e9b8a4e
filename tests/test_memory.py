import pytest

from redraft.errors import Cancelled
from redraft.memory import Memory


def test_the_answer_that_was_used_longest_ago_goes_first():
    memory, computed = Memory(2), []
    for key in "abacab":
        memory.once(key, lambda key=key: computed.append(key))
    assert computed == list("abcb")


def test_an_interrupted_computation_leaves_nothing_behind():
    def stop():
        raise Cancelled

    memory = Memory(2)
    with pytest.raises(Cancelled):
        memory.once("a", stop)
    assert memory.once("a", lambda: 1) == 1


def test_a_value_can_be_taken_once():
    memory = Memory(2)
    memory.put("a", 1)
    assert (memory.take("a"), memory.take("a")) == (1, None)
