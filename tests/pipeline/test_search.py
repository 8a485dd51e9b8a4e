"""The searches, on scripted models small enough to work by hand."""

import math
import random

import pytest

from redraft.models.corrector import Choices
from redraft.models.subwords import BART_END
from redraft.pipeline.rejoining import Rejoining
from redraft.pipeline.search import global_search, greedy_search, is_copying, local_search
from redraft.pipeline.tree import Tree

WORDS = ["", "", "END", "he", "she", "go", "goes", "went", "home", "to", "the", "house"]
assert WORDS[BART_END] == "END"


def ids(text):
    return tuple(map(WORDS.index, text.split()))


class Scripted:
    """Asks `script` for the probabilities after each output, and counts its passes."""

    def __init__(self, script):
        self.script, self.paths, self.passes = script, [], 0

    def __call__(self, steps):
        self.passes += 1
        answers = []
        for step in steps:
            self.paths.append((*(() if step.parent is None else self.paths[step.parent]), step.subword))
            given = self.script([WORDS[subword] for subword in self.paths[-1][2:]])
            ranked = sorted(WORDS[2:], key=lambda word: -given.get(word, 0))
            scores = [math.log(given.get(word, 1e-9)) for word in ranked]
            answers.append(Choices(ids(" ".join(ranked)), scores, scores[ranked.index(WORDS[step.watch])]))
        return answers


def he_go_home(output):
    by_step = [{"he": 0.7, "she": 0.3}, {"goes": 0.6, "went": 0.23, "go": 0.17}, {"home": 1.0}]
    return by_step[len(output)] if len(output) < 3 else {"END": 1.0}


def tree(script=he_go_home, source="he go home", drafts=True):
    return Tree(ids(source), Scripted(script), drafts)


def texts(beams):
    return [" ".join(WORDS[subword] for subword in beam.node.output) for beam in beams]


def test_plain_search_keeps_the_likeliest_outputs():
    # 0.7 × 0.6 = 0.42, then 0.3 × 0.6 = 0.18, and 0.7 × 0.23 = 0.161 is left out.
    beams = local_search(tree(), width=2, strength=0)
    assert texts(beams) == ["he goes home", "she goes home"]
    assert [math.exp(beam.score) for beam in beams] == pytest.approx([0.42, 0.18])


def test_local_search_spends_the_beam_where_the_correction_is():
    # "he" is a copy, so the first step counts 1.5 times: 0.3^1.5 × 0.6 = 0.099 < 0.7^1.5 × 0.23 = 0.135.
    beams = local_search(tree(), width=2, strength=0.5)
    assert texts(beams) == ["he goes home", "he went home"]
    assert math.exp(beams[1].penalised) == pytest.approx(0.7**1.5 * 0.23)
    assert math.exp(beams[1].score) == pytest.approx(0.161)


def test_results_are_ranked_without_the_penalty():
    beams = local_search(tree(), width=4, strength=0.5)
    assert texts(beams) == ["he goes home", "she goes home", "he went home", "he go home"]


def test_beams_far_behind_the_best_are_given_up():
    assert texts(local_search(tree(), 5, 0, reach=math.log(0.42 / 0.17))) == ["he goes home", "she goes home"]


def test_global_search_pushes_later_groups_off_what_earlier_ones_took():
    # With strength 1 the second group sees he at 0.7/e = 0.26 < 0.3, and goes at 0.6/e = 0.22 < 0.23.
    assert texts(global_search(tree(), 2, strength=1)) == ["he goes home", "she went home"]
    assert texts(global_search(tree(), 2, strength=0.6)) == ["he goes home"]


def test_an_output_that_never_ends_is_no_result():
    assert greedy_search(tree(lambda output: {"he": 1.0})) is None


@pytest.mark.parametrize(
    ("source", "output", "copies"),
    [
        ("he go home", "he goes home", [True, False, True]),
        ("he go home", "he go to home", [True, True, False, True]),
        ("he go to home", "he go home END", [True, True, False, True]),
        ("he go to the home house", "he go home house", [True, True, False, True]),
    ],
)
def test_the_alignment_marks_replacements_insertions_and_the_word_after_a_deletion(source, output, copies):
    found, aligned = [], tree(source=source)
    node = aligned.root
    for subword in ids(output):
        node = aligned.child(node, subword)
        found.append(node.is_copy)
    assert found == copies


def test_s_is_about_the_likeliest_next_subword():
    aligned = tree()
    root, after_he = aligned.path(ids("he"))
    assert (is_copying(aligned, root), is_copying(aligned, after_he)) == (1, 0)


def test_a_sentence_that_is_copied_takes_one_pass():
    source = "she went to the house"
    model = Scripted(lambda output: {[*source.split(), "END"][len(output)]: 1.0})
    assert texts([greedy_search(Tree(ids(source), model))]) == [source]
    assert model.passes == 1


def test_edits_that_a_pass_over_the_source_showed_are_drafted_too():
    source, target = "he go to he house to go home", "she go to the house to went home END"
    model = Scripted(lambda output: {target.split()[len(output)]: 1.0})
    drafted = Tree(ids(source), model)
    drafted.path(ids(source))
    assert texts([greedy_search(drafted)]) == [target.removesuffix(" END")]
    assert model.passes == 2


@pytest.mark.parametrize("seed", range(20))
def test_drafts_never_change_a_result(seed):
    source = random.Random(seed).choices(WORDS[3:], k=6)

    def script(output):
        draw = random.Random(f"{seed} {output}")
        weights = {word: draw.random() ** 4 for word in WORDS[2:]}
        weights[source[len(output)] if len(output) < 6 else "END"] += 1 + len(output) // 6 * 9
        return {word: weight / sum(weights.values()) for word, weight in weights.items()}

    for search in (
        lambda t: [greedy_search(t)],
        lambda t: local_search(t, 4, 0.5),
        lambda t: global_search(t, 3),
    ):
        with_drafts, without = (search(tree(script, " ".join(source), drafts)) for drafts in (True, False))
        assert [(beam.node.output, beam.score) for beam in with_drafts] == [
            (b.node.output, b.score) for b in without
        ]


SOURCE = "he go to the house to the home"


def forked(output):
    """Two likely steps at two places, and the last word depends on the first."""
    steps = [{word: 1.0} for word in [*SOURCE.split(), "END"]]
    steps[0], steps[4] = {"he": 0.7, "she": 0.3}, {"house": 0.8, "goes": 0.2}
    if output[:1] == ["she"]:
        steps[7] = {"house": 1.0}
    return steps[min(len(output), 8)]


def test_a_fork_that_rejoins_costs_a_few_nodes_and_all_forks_share_a_pass():
    model = Scripted(forked)
    rejoining = Tree(ids(SOURCE), model)
    rejoining.let_rejoin(Rejoining(2), ids(SOURCE), reach=3)
    before = len(model.paths)
    beams = local_search(rejoining, 3, 0, reach=3)
    assert texts(beams) == [SOURCE, SOURCE.replace("he go", "she go"), SOURCE.replace("house", "goes")]
    assert [math.exp(beam.score) for beam in beams] == pytest.approx([0.56, 0.24, 0.14])
    assert (model.passes, len(model.paths) - before) == (2, 4)


def test_a_tree_that_may_not_rejoin_sees_what_depends_on_a_far_word():
    assert texts(local_search(tree(forked, SOURCE), 2, 0))[1] == "she go to the house to the house"


@pytest.mark.parametrize(
    ("output", "allowed"),
    [
        ("she go to the", True),
        ("he went go to the", True),
        ("he go the", True),
        ("he home go to the", False),
        ("home go to the", False),
        ("go to the", False),
    ],
    ids=["replaced", "added", "slight", "written early", "early in another's place", "still owed"],
)
def test_a_branch_that_may_be_moving_a_word_does_not_rejoin(output, allowed):
    rule, source = Rejoining(1, ids("to")), ids("he go to the house home")
    assert rule.allows(ids(output), source[:4], source, 4) == allowed
    assert rule.allows(source[:4], ids(output), source, 4) == allowed
