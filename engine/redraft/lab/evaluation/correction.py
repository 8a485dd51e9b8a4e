"""How good the first candidate is, how clean text fares, and what the rest of the panel holds."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from redraft.lab.corpora import read_corpora
from redraft.lab.evaluation.bench import BLIND, TEST, Bench, Table, lines
from redraft.lab.scoring.diversity import word_edit_rate
from redraft.lab.scoring.gleu import gleu
from redraft.lab.scoring.maxmatch import maxmatch
from redraft.lab.scoring.references import check_scorers
from redraft.lab.scoring.sets import retokenise
from redraft.lab.training.pairs import degree_bounds, degree_of
from redraft.pipeline.calibration import CALIBRATION
from redraft.text.options import DEGREES, Degree, Detection
from redraft.text.words import count_words, find_words

SETTINGS: tuple[Degree, ...] = (1, 2, 3, 4, "auto")
PANEL, PANEL_SAMPLE = 5, 400
CLEAN_SAMPLE = 2000
COMMONEST_TYPES = 16


def scorers(bench: Bench) -> Iterator[Table]:
    rows = [(name, f"{ours:.2f}", known) for name, ours, known in check_scorers(bench.folder, bench.nlp)]
    yield "The scorers against published figures", ("Output", "Ours", "Published"), rows


def degrees(bench: Bench) -> Iterator[Table]:
    conll, jfleg = bench.examples(bench.split.conll), bench.examples("jfleg-dev")
    rows = []
    for degree in SETTINGS:
        essays, fluent = bench.corrected(conll, degree), bench.corrected(jfleg, degree)
        scores = (
            bench.errant.score(conll, essays).total,
            maxmatch(conll, essays),
            word_edit_rate(conll, essays),
        )
        rows.append((degree, *scores, f"{gleu(jfleg, fluent):.1f}", f"{word_edit_rate(jfleg, fluent):.3f}"))
    columns = ("Degree", "ERRANT P / R / F0.5", "M² P / R / F0.5", "WER", "JFLEG GLEU", "JFLEG WER")
    yield f"Correction by degree: {bench.split.conll} and JFLEG dev", columns, rows


def learners(bench: Bench) -> Iterator[Table]:
    examples = bench.examples(bench.split.wi)
    hypotheses = bench.corrected(examples, "auto")
    whole = bench.errant.score(examples, hypotheses)
    rows = [("all", len(examples), whole.total)]
    for level in sorted({example.level for example in examples} - {""}):
        own = [pair for pair in zip(examples, hypotheses, strict=True) if pair[0].level == level]
        rows.append((level, len(own), bench.errant.score(*zip(*own, strict=True)).total))
    yield f"Auto by level: {bench.split.wi}", ("Level", "Sentences", "ERRANT P / R / F0.5"), rows
    types = sorted(whole.by_type.items(), key=lambda item: -item[1].tp - item[1].fn)[:COMMONEST_TYPES]
    by_type = [(name, counts.tp + counts.fn, counts) for name, counts in types]
    yield "Auto by error type", ("Type", "Errors", "ERRANT P / R / F0.5"), by_type


def clean(bench: Bench) -> Iterator[Table]:
    for name in (bench.split.native, BLIND) if bench.split == TEST else (bench.split.native,):
        sentences = bench.native(name, CLEAN_SAMPLE)
        words = sum(count_words(sentence.text) for sentence in sentences)
        findings = bench.findings(sentences, Detection(sensitivity="more"))
        scores = [one.score for found in findings for one in found]
        rows = [
            (f"Underlines per 1,000 words, {name}", f"{1000 * sum(s >= least for s in scores) / words:.1f}")
            for name, least in CALIBRATION.underline.items()
        ]
        changed = fmean(bool(found[0].edits) for found in bench.candidates(sentences, "auto"))
        rows.append(("Sentences changed by Auto", f"{changed:.1%}"))
        yield f"Clean text: {name}, {len(sentences)} sentences", ("Measure", "Result"), rows


def panel(bench: Bench) -> Iterator[Table]:
    examples = bench.examples(bench.split.conll, PANEL_SAMPLE)
    lists = bench.candidates(lines(examples), "auto", PANEL)
    rows = []
    for rank in range(max(map(len, lists))):
        own = [(one, found[rank]) for one, found in zip(examples, lists, strict=True) if rank < len(found)]
        judged = bench.errant.matches([one for one, _ in own], [retokenise(one, c.edits) for one, c in own])
        right = [matches for edits in judged for _, matches in edits]
        rows.append((rank + 1, len(own), len(right), f"{fmean(right or [0]):.1%}"))
    title = f"Edit precision by rank, Auto: {len(examples)} sentences of {bench.split.conll}"
    yield title, ("Rank", "Candidates", "Edits", "Made by an annotator"), rows


def estimator(bench: Bench) -> Iterator[Table]:
    corpora = read_corpora(bench.folder)
    bounds = degree_bounds(pair for pair in corpora.wi + corpora.fce if pair.complete)
    right, total = Counter[str](), Counter[str]()
    for pair in bench.sample([pair for pair in corpora.held_out if pair.complete]):
        true = degree_of(pair, bounds)
        estimate = bench.models.bert.tag(pair.source, find_words(pair.source)).degrees
        verdicts = {"Five classes, all sentences": estimate.argmax() == true}
        if true:
            high = estimate[3:].sum() > estimate[1:3].sum()
            verdicts["Four degrees, changed sentences"] = estimate[1:].argmax() + 1 == true
            verdicts["Low or high, changed sentences"] = high == (true > len(DEGREES) // 2)
        total.update(verdicts.keys())
        right.update(name for name, verdict in verdicts.items() if verdict)
    rows = [(name, count, f"{right[name] / count:.1%}") for name, count in total.items()]
    yield "The degree estimator: held-out W&I", ("Question", "Sentences", "Accuracy"), rows
