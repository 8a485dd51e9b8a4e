import re
import subprocess
import sys

import pytest

from redraft.errors import RedraftError
from redraft.lab.benchmark import benchmark, devices, table
from redraft.lab.benchmark.conversion import peers_folder
from redraft.lab.benchmark.machine import Machine
from redraft.lab.benchmark.ours import Stopwatch
from redraft.lab.benchmark.peers import Job, time_ctranslate2
from redraft.models import subwords as sw
from redraft.models.spec import GRAPHS

SUBJECTS = ("My brother", "The teacher", "Our neighbour", "Her friend", "The doctor")
ENDINGS = ("go to work every days .", "have two small child .", "is interested about old music .")


@pytest.fixture
def corpora(tmp_path):
    path = tmp_path / "conll13" / "revised.official-preprocessed.m2"
    path.parent.mkdir()
    path.write_text("".join(f"S {subject} {ending}\n\n" for subject in SUBJECTS for ending in ENDINGS))
    return tmp_path


def test_a_sample_has_the_spread_of_lengths_of_the_whole():
    texts = ["x" * length for length in range(100, 0, -1)]
    assert [len(text) for text in table.by_length(texts, 4)] == [88, 63, 38, 13]
    assert table.by_length(texts, 100) == texts


def test_a_short_pass_waits_for_memory_and_a_long_one_for_arithmetic():
    machine = Machine(float_rate=1, integer_rate=100, read_rate=10)
    assert (machine.floor(50, 1 * 50), machine.floor(50, 20 * 50)) == (5, 20)


def test_every_timing_starts_with_nothing_remembered(models):
    watch, text = Stopwatch(Machine(1, 1, 1), 1), "He go to school every days."
    once, twice = (watch.time([text] * times, watch.checker.correct).passes for times in (1, 2))
    assert once and [one.graph for one in twice] == [one.graph for one in once] * 2


def test_more_sentences_than_there_are_is_refused(corpora, tmp_path):
    with pytest.raises(RedraftError, match="from 1 to 15"):
        benchmark(corpora, tmp_path / "work", 16, print)


def test_timing_devices_needs_few_libraries():
    code = "import sys, redraft.lab.benchmark.devices; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "onnxruntime" in loaded
    assert not loaded & {"msgspec", "platformdirs", "regex", "filelock", "psutil", "spacy", "torch"}


@pytest.mark.slow
def test_random_weights_have_the_real_sizes_and_run(models, tmp_path):
    devices.prepare_at_random(tmp_path)
    for name in (f"{graph}.data" for graph in GRAPHS):
        assert (tmp_path / name).stat().st_size == pytest.approx((models / name).stat().st_size, rel=0.05)
    timing = devices.time_device(tmp_path, "cpu", None, 1)
    assert "| 1.00 × | 0.000 |" in devices.rows_of(timing, timing)[2]


@pytest.mark.slow
def test_one_run_reports_every_row_and_the_peers_run_our_model(models, corpora, tmp_path):
    import torch
    from transformers import BartForConditionalGeneration

    lines = []
    benchmark(corpora, tmp_path / "work", 2, lines.append)
    rows = (
        "Auto",
        "masking every subword",
        "on disk",
        "times the text",
        "keystroke drawn",
        "first under",
        "Idle",
    )
    for row in (*rows, *(rf"\| {peer} \|.* of " for peer in table.PEERS)):
        assert any(re.search(rf"{row}.*\d", line) for line in lines), row

    # Which setting is fastest varies, and the coarsest writes other words. So compare the unrounded weights.
    folder = peers_folder(tmp_path / "work")
    vocabulary = sw.bart_vocabulary(folder / "transformers" / "tokenizer.json")
    source = sw.encoder_input(vocabulary.encode("She go to school every day.").ids, 2)
    model = BartForConditionalGeneration.from_pretrained(folder / "transformers", dtype=torch.float32)
    output = model.generate(
        torch.tensor([source]),
        decoder_input_ids=torch.tensor([sw.DECODER_START]),
        num_beams=1,
        max_new_tokens=20,
    )
    assert vocabulary.decode(output[0].tolist()).strip() == "She goes to school every day."
    timed = time_ctranslate2(Job(folder, ["She go to school every day."], 2, 2, 1), mkl=False)
    assert timed[0].outputs == [vocabulary.decode(output[0].tolist())]
