from random import Random

import numpy as np
import onnxruntime
import pytest
import torch
from safetensors.torch import load_file

from redraft.cli import run
from redraft.errors import RedraftError
from redraft.lab.corpora import gold_sentences, read_corpora
from redraft.lab.graphs import export_graphs
from redraft.lab.training import loop
from redraft.lab.training.judge import JudgeNetwork
from redraft.lab.training.networks import Network
from redraft.lab.training.noise import Noise
from redraft.lab.training.pairs import Pair, aligned_pair, degree_bounds, degree_of, half_corrected, words_of
from redraft.lab.training.passes import parse_passes
from redraft.lab.training.pruning import WHOLE
from redraft.lab.written import read_tuning, read_written
from redraft.models.install.download import fetch_base
from redraft.models.install.filling import fill
from redraft.models.install.weights import Weights
from redraft.models.judge import WIDTH, heads_by_layer, kept_features
from redraft.models.labels import Label
from redraft.models.spec import MODELS
from redraft.models.subwords import bart_vocabulary
from redraft.text.spans import Span


def test_essays_become_pairs_with_labelled_words(corpora):
    read = read_corpora(corpora)
    first = read.fce[0]
    assert (first.source, first.target) == ("My dog like bones.", "My dog likes bones.")
    assert list(first.labels) == [0, 0, Label.WRONG, 0, 0, 0]
    assert read.fce[3].source == read.fce[3].target
    assert (len(read.wi), len(read.held_out)) == (32, 4)
    assert [(pair.source, pair.target) for pair in read.chat] == [("i like tea", "I like tea")]


def test_no_written_sentence_is_both_trained_and_tuned_on():
    written, cases = read_written(), read_tuning()
    assert written
    assert {one.source for one in written}.isdisjoint(case.sentence.text for case in cases)
    assert all(case.accepts(case.sentence.text) == (case.right is None) for case in cases)


def test_a_half_corrected_pair_is_labelled_with_what_is_left():
    pair = half_corrected(aligned_pair("He like two cat.", "He likes two cats."), Random(0))
    wrong = [word for word, label in zip(words_of(pair.source), pair.labels, strict=False) if label]
    assert (pair.source, wrong) in [("He likes two cat.", ["cat"]), ("He like two cats.", ["like"])]


def test_sentences_that_the_annotator_joined_are_left_out():
    text = "I stayed in. Because it rained. It was dull."
    kept = gold_sentences((text, [(Span(11, 12), ""), (Span(13, 20), "because")]))
    assert [sentence.text for sentence, _ in kept] == ["It was dull."]


def test_changed_pairs_fall_into_four_equal_groups():
    source = "a b c d e f g h"
    pairs = [Pair(source, "x " * count + source[2 * count :], b"") for count in range(1, 8)] * 2
    pairs += [Pair(source, "x x x x x x x x", b"")] * 2
    bounds = degree_bounds(pairs)
    assert sorted(degree_of(pair, bounds) for pair in pairs) == [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4
    assert degree_of(Pair(source, source, b""), bounds) == 0


def test_noise_is_seeded_and_labels_what_it_spoils(corpora):
    noise = Noise(read_corpora(corpora).wi)
    text = "My sister likes her garden, because Nomvula planted the flowers there."
    pairs = [noise.corrupt(text, Random(seed)) for seed in range(200)]
    assert pairs[:9] == [noise.corrupt(text, Random(seed)) for seed in range(9)]
    assert any("sister like her" in pair.source for pair in pairs)
    for pair in pairs:
        assert len(pair.labels) == len(words_of(pair.source)) + 1
        assert any(pair.labels) == (pair.source != text)
        assert "nomvula" in pair.source.lower()


def test_a_plan_that_cannot_be_read_is_refused():
    assert len(parse_passes("synthetic:2, wi")) == 3
    with pytest.raises(RedraftError, match="everything"):
        parse_passes("everything:2")


class Line(Network):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1))

    def round_base(self):
        """It has no frozen layers."""

    def forward(self, x):
        return (torch.nn.functional.dropout(x * self.slope, 0.1, self.training) - 2 * x).square().mean()


def test_a_run_that_is_stopped_and_resumed_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)
    batches = [{"x": np.arange(number, number + 8, dtype=np.int32)} for number in range(60)]
    recipe, steps = loop.Recipe("real", learning_rate=0.2, batch=8), []

    def stop_midway(step, total, line):
        if step == 30:
            raise KeyboardInterrupt

    loop.fit(Line(), batches, batches[:1], recipe, tmp_path / "whole", lambda *_: None)
    with pytest.raises(KeyboardInterrupt):
        loop.fit(Line(), batches, batches[:1], recipe, tmp_path / "parts", stop_midway)
    loop.fit(Line(), batches, batches[:1], recipe, tmp_path / "parts", lambda step, *_: steps.append(step))
    assert steps[0] == 30
    assert load_file(tmp_path / "parts")["slope"] == load_file(tmp_path / "whole")["slope"]
    assert load_file(tmp_path / "whole")["slope"].item() == pytest.approx(
        1.8, abs=0.1
    )  # Dropout's pull on 2.


@pytest.mark.slow
@pytest.mark.parametrize("model", ["corrector", "tagger", "judge"])
def test_training_goes_on_from_the_shipped_adapter(corpora, tmp_path, model):
    shipped = MODELS / f"{model}.safetensors"
    options = ["--corpora", str(corpora), "--work", str(tmp_path), "--start", str(shipped)]
    assert run(["lab", "train", model, *options, "--passes", "real", "--share", "0.3", "--batch", "100"]) == 0
    before, after = load_file(shipped), load_file(tmp_path / shipped.name)
    assert before.keys() == after.keys()
    changes = [(before[name] - after[name]).abs().max() for name in before if "lora" in name]
    assert 0 < max(changes) < 0.02


@pytest.mark.slow
def test_the_dictionary_counts_the_corrected_text(corpora, models, tmp_path):
    assert run(["lab", "train", "dictionary", "--corpora", str(corpora), "--work", str(tmp_path)]) == 0
    with np.load(tmp_path / "dictionary.npz") as dictionary:
        assert dictionary["count"].sum() == 5 + 10 + 8 + 4  # The four distinct sentences' subwords.
        assert (dictionary["mean"][dictionary["count"] > 0] < 0).all()


@pytest.mark.slow
def test_a_pruned_judge_learns_from_its_teacher_and_runs_as_a_graph(corpora, tmp_path):
    shipped, pruned, taught = (
        MODELS / "judge.safetensors",
        *(tmp_path / f"{n}.safetensors" for n in ("pruned", "judge")),
    )
    options = ["--corpora", str(corpora), "--work", str(tmp_path), "--share", "0.001"]
    assert run(["lab", "prune", str(shipped), "--keep", "0.6", *options]) == 0
    assert 0.598 < sum(kept_features(pruned).values()) * WIDTH / WHOLE <= 0.6
    options += ["--start", str(pruned), "--teacher", str(shipped), "--passes", "judged:2", "--batch", "150"]
    assert run(["lab", "train", "judge", *options, "--learning-rate", "2e-4"]) == 0

    base = fetch_base("roberta")
    ids = [0, *bart_vocabulary(base / "tokenizer.json").encode("My brother go to school by the bus.").ids, 2]
    with torch.no_grad():
        (_, teacher), (_, before), (logits, after) = (
            JudgeNetwork(base, start=path).eval().read(torch.tensor([ids]))
            for path in (shipped, pruned, taught)
        )
    assert (after - teacher).norm() < (before - teacher).norm()

    export_graphs(tmp_path)
    weights = Weights(base, taught)
    fill(tmp_path / "judge.onnx", weights, tmp_path / "judge.onnx", quantise=False)
    words, places, segments = (
        weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    inputs = {
        f"past_{number}": np.zeros((1, heads, 0, 64), np.float32)
        for number, heads in enumerate(np.repeat(heads_by_layer(taught), 2))
    }
    inputs["embedded"] = (words[ids] + places[2 : 2 + len(ids)] + segments[0])[None]
    inputs["mask"] = np.zeros((1, 1, len(ids), len(ids)), np.float32)
    found = onnxruntime.InferenceSession(tmp_path / "judge.onnx").run(["words"], inputs)[0]
    np.testing.assert_allclose(found, logits.softmax(-1), atol=2e-3)


def test_only_the_judge_can_have_a_teacher(corpora, capsys):
    teacher = str(MODELS / "judge.safetensors")
    assert run(["lab", "train", "tagger", "--corpora", str(corpora), "--teacher", teacher]) == 2
    assert "Only the judge" in capsys.readouterr().err
