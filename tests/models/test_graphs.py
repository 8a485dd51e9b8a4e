"""The graphs, filled in fp32, against the torch models that were trained; and int8 against fp32."""

import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import BertForMaskedLM

from redraft.lab.graphs import export_graphs
from redraft.lab.training.judge import JudgeNetwork
from redraft.lab.training.networks import CorrectorNetwork, TaggerNetwork
from redraft.models import subwords as sw
from redraft.models.bert import Bert
from redraft.models.corrector import CorrectorModel
from redraft.models.install.download import fetch_base
from redraft.models.install.prepare import prepare
from redraft.models.judge import Judge
from redraft.models.runtime import Runtime
from redraft.models.spec import BASES, MODELS
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.search import local_search
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence
from redraft.text.words import find_words

# The name is a subword that is not in the corrector's shortlist.
READING = reading_of(Sentence(0, "Yesterday my brother go to Nvidia and buyed two book."))


@pytest.fixture(scope="module")
def bases():
    return {name: fetch_base(name) for name in BASES}


@pytest.fixture(scope="module")
def exact(bases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fp32")
    prepare(bases, folder, lambda *_: None, quantise=False)
    yield Runtime(folder, "cpu")
    shutil.rmtree(folder)


def test_the_shipped_graphs_are_what_export_writes(tmp_path):
    export_graphs(tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        path.name: path.read_bytes() for path in MODELS.glob("*.onnx")
    }


@pytest.mark.parametrize("degree", [1, 3])
@torch.no_grad()
def test_the_corrector_agrees_with_torch_on_every_branch(bases, exact, degree):
    shortlist = load_file(MODELS / "corrector.safetensors")["shortlist"]
    network = CorrectorNetwork(bases["bart"], shortlist).eval()
    network.load_adapter(MODELS / "corrector.safetensors")
    model = CorrectorModel(exact)
    source = model.vocabulary.encode(READING.text).ids
    allowed = torch.tensor(sorted({*shortlist.tolist(), *source}))
    assert len(allowed) > len(shortlist)
    tree = Decoding(model, READING, degree).tree
    for output in (source, model.vocabulary.encode("Yesterday my brother went to the shop.").ids):
        states = network.states(
            torch.tensor([sw.encoder_input(source, degree)]), torch.tensor([[*sw.DECODER_START, *output]])
        )
        best = (states[0, 1:] @ network.base.shared.weight[allowed].T).log_softmax(-1).topk(3)
        path = tree.path(output)
        assert [list(node.choices.subwords[:3]) for node in path] == allowed[best.indices].tolist()
        np.testing.assert_allclose([node.choices.scores[:3] for node in path], best.values, atol=2e-3)


@torch.no_grad()
def test_the_tagger_agrees_with_torch(bases, exact):
    network, bert = TaggerNetwork(bases["bert"]).eval(), Bert(exact)
    network.load_adapter(MODELS / "tagger.safetensors")
    ids, places = sw.tagger_input(bert.vocabulary.encode(READING.text), READING.words)
    words, degrees = network.logits(torch.tensor([ids]))
    tags = bert.tag(READING.text, READING.words)
    np.testing.assert_allclose(tags.words, words[0, places].softmax(-1), atol=1e-4)
    np.testing.assert_allclose(tags.degrees, degrees[0].softmax(-1), atol=1e-4)


@torch.no_grad()
def test_the_judge_agrees_with_torch_with_context_and_without(bases, exact, models):
    network, judge = JudgeNetwork(bases["roberta"], start=MODELS / "judge.safetensors").eval(), Judge(exact)
    ids, places = sw.judge_input(judge.vocabulary.encode(READING.text), READING.words)
    for context in ((), ("It was raining.", "We stayed in.")):
        before = [id for text in context for id in sw.judge_input(judge.vocabulary.encode(text), ())[0]]
        expected = network.read(torch.tensor([before + ids]))[0][0, len(before) :].softmax(-1)
        verdict = judge.verdict(READING.text, READING.words, context)
        np.testing.assert_allclose(verdict.words, expected[places], atol=1e-3)
        assert verdict.wrong == pytest.approx(1 - expected[0, 0].item(), abs=1e-3)
        rounded = Judge(Runtime(models, "cpu")).verdict(READING.text, READING.words, context)
        assert np.abs(rounded.errors - verdict.errors).mean() < 0.03


@pytest.mark.parametrize("context", [(), ("It was raining.", "We stayed in.")])
def test_a_verdict_does_not_depend_on_the_versions_beside_it(models, context):
    texts = (READING.text, "He goes.", f"{READING.text[:-1]}, and then we all went home by the last bus.")
    versions, runtime = [(text, tuple(find_words(text))) for text in texts], Runtime(models, "cpu")
    together, judge = Judge(runtime).verdicts(versions, context), Judge(runtime)
    for version, verdict in zip(versions, together, strict=True):
        np.testing.assert_allclose(verdict.words, judge.verdict(*version, context).words, atol=1e-5)


@torch.no_grad()
def test_masked_scores_agree_with_torch(bases, exact):
    network, bert = BertForMaskedLM.from_pretrained(bases["bert"]).eval(), Bert(exact)
    ids, expected = bert.vocabulary.encode(READING.text).ids, []
    for position in (0, 3, len(ids) - 1):
        row = [sw.BERT_CLS, *ids[:position], sw.BERT_MASK, *ids[position + 1 :], sw.BERT_SEP]
        expected.append(network(torch.tensor([row])).logits[0, position + 1].log_softmax(-1)[ids[position]])
    np.testing.assert_allclose(bert.masked_scores(ids, [0, 3, len(ids) - 1]), expected, atol=1e-3)


def test_int8_stays_close_to_fp32_and_ignores_the_rest_of_the_batch(models, exact):
    bert = Bert(Runtime(models, "cpu"))
    ids = bert.vocabulary.encode(READING.text).ids
    together = np.array(bert.masked_scores(ids, range(len(ids))))
    assert np.abs(together - Bert(exact).masked_scores(ids, range(len(ids)))).mean() < 0.3
    assert bert.masked_scores(ids, [3]) == pytest.approx([together[3]], abs=1e-4)


def counted(runtime):
    """The graph of each pass that it makes from now on."""
    graphs, run = [], runtime.run
    runtime.run = lambda graph, inputs: graphs.append(graph) or run(graph, inputs)
    return graphs


def test_words_for_one_place_share_a_pass_and_score_as_they_do_alone(models):
    runtime = Runtime(models, "cpu")
    bert, passes = Bert(runtime), counted(runtime)
    texts = [bert.vocabulary.encode(f"I read a {word} today.").ids for word in ("book", "boot", "brook")]
    places = [(texts[0], 3), (texts[1], 3), (texts[0], 1), (texts[2], 3), (texts[0], 3)]
    together = bert.scores(places)
    assert len(passes) == len({len(ids) for ids in texts})
    assert together == pytest.approx([bert.scores([one])[0] for one in places], abs=1e-4)
    assert together[0] > together[1]


def test_a_search_goes_on_from_remembered_passes_and_gives_what_a_fresh_one_does(models):
    def searched(model, width):
        decoding = Decoding(model, READING, None)
        decoding.doubts()
        return [(beam.node.output, beam.score) for beam in local_search(decoding.tree, width, 0)]

    runtime = Runtime(models, "cpu")
    used, passes = CorrectorModel(runtime), counted(runtime)
    searched(used, 1)
    passes.clear()
    wide, again = searched(used, 3), len(passes)
    assert "encoder" not in passes
    assert wide == searched(CorrectorModel(runtime), 3)
    assert again <= len(passes) - again - 2
