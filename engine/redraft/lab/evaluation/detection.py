"""How good the underlines are, for the fused detector and for the paper's."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from redraft.lab.evaluation.bench import Bench, Table, lines
from redraft.lab.scoring import detection as scoring
from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.sets import Example, retokenise
from redraft.lexicon.spelling import is_word
from redraft.pipeline.calibration import CALIBRATION
from redraft.pipeline.detect import detect
from redraft.pipeline.dictionary import least_margin
from redraft.pipeline.sentence import corrections_of
from redraft.text.edits import Edit
from redraft.text.options import Baseline, Detection

Scores = list[list[scoring.Scored]]
BASELINES: tuple[Baseline, ...] = ("mean", "median")


def fused(bench: Bench) -> Iterator[Table]:
    examples = bench.examples(bench.split.fce)
    findings = bench.findings(lines(examples), Detection(sensitivity="more"))
    rows = []
    for name, least in CALIBRATION.underline.items():
        shown = [[one for one in found if one.score >= least] for found in findings]
        caught = scoring.non_word_counts(examples, shown, is_word).recall
        rows.append((name, least, scoring.detection_counts(examples, shown), f"{caught:.1f}%"))
    columns = ("Sensitivity", "Least score", "Token P / R / F0.5", "Misspelt non-words underlined")
    yield f"The fused detector: {bench.split.fce}", columns, rows
    bins = scoring.reliability(examples, [[(one, one.score) for one in found] for found in findings])
    table = [(f"{b.low:.1f} to {b.high:.1f}", b.count, b.mean_score, b.real) for b in bins]
    yield "Calibration", ("Score", "Findings", "Mean score", "Share that are real"), table


def elsewhere(bench: Bench) -> Iterator[Table]:
    conll = ["conll14-0", "conll14-1"] if bench.split.conll == "conll14" else [bench.split.conll]
    rows = []
    for name in [bench.split.wi, *conll]:
        examples = bench.examples(name)
        rows.append((name, scoring.detection_counts(examples, bench.findings(lines(examples), Detection()))))
    yield "The fused detector on other sets", ("Set", "Token P / R / F0.5"), rows


def story(bench: Bench) -> Iterator[Table]:
    """Whether the underlines and the panel agree."""
    examples = bench.examples(bench.split.wi)
    sentences = lines(examples)
    findings, lists = bench.findings(sentences, Detection()), bench.candidates(sentences, "auto")
    counts = [len(one.suggestions) for found in findings for one in found]
    suggested = [
        retokenise(
            example, [Edit(one.start, one.end, one.suggestions[0]) for one in found if one.suggestions]
        )
        for example, found in zip(examples, findings, strict=True)
    ]
    right = [matches for edits in bench.errant.matches(examples, suggested) for _, matches in edits]
    covered = [
        any(map(edit.touches, found))
        for found, candidates in zip(findings, lists, strict=True)
        for edit in candidates[0].edits
    ]
    shares = {
        "Findings with a suggestion": [count > 0 for count in counts],
        "Findings with more than one": [count > 1 for count in counts],
        "Findings in a group": [one.group is not None for found in findings for one in found],
        "Suggested edits that the annotator made too": right,
        "Auto's edits that lie under an underline": covered,
    }
    rows = [(name, f"{fmean(flags or [0]):.1%}") for name, flags in shares.items()]
    yield f"Underlines and panel: {bench.split.wi}", ("Measure", "Share"), rows


def dictionary(bench: Bench) -> Iterator[Table]:
    examples = bench.examples(bench.split.fce)

    def row(name: str, scores: Scores) -> tuple[object, ...]:
        flagged = (
            [[s for s, margin in one if margin > least_margin(tau)] for one in scores] for tau in (0, 8, 20)
        )
        return name, *(scoring.detection_counts(examples, spans) for spans in flagged)

    rows = [row(baseline, _margins(bench, examples, baseline)) for baseline in BASELINES]
    rows += [
        row(f"mean, seen {least} times or more", _margins(bench, examples, "mean", least))
        for least in (5, 10)
    ]
    rows.append(row("mean, by part of speech", _margins(bench, examples, "mean", by_part_of_speech=True)))
    title = f"The dictionary's decision for each word, token P / R / F0.5: {bench.split.fce}"
    yield title, ("Baseline", "τ = 0", "τ = 8", "τ = 20"), rows
    counts = scoring.detection_counts(examples, bench.findings(lines(examples), Detection("dictionary")))
    yield "The findings of --detector dictionary", ("τ", "Token P / R / F0.5"), [(20, counts)]


def plot(bench: Bench) -> Iterator[Table]:
    examples = bench.examples(bench.split.fce)
    fused_scores, context = Scores(), Scores()
    for pieces in bench.clues(lines(examples)):
        fused_scores.append([])
        context.append([])
        for start, clues in pieces:
            reading, scores = clues.reading, clues.suspicion
            if not clues.is_quiet:
                scores = bench.run(detect, clues, corrections_of(bench.run, clues)).errors
            spans = [
                reading.source_span(word).shifted(start) for word in (*reading.words, *reading.words[-1:])
            ]
            fused_scores[-1] += zip(spans, scores.tolist(), strict=False)
            context[-1] += zip(spans, clues.verdict.errors.tolist(), strict=False)
    signals = {
        "Fused": fused_scores,
        "The judge alone": context,
        "Dictionary alone": _margins(bench, examples, "mean"),
    }
    curves = {
        name: [counts for _, counts in scoring.precision_recall_curve(examples, scores)]
        for name, scores in signals.items()
    }
    _draw(curves, bench.split.fce, path := bench.work / "precision-recall.png")
    rows = [(name, max(curve, key=lambda counts: counts.f05)) for name, curve in curves.items()]
    yield f"The best point of each curve in {path}", ("Detector", "Token P / R / F0.5"), rows


def _margins(
    bench: Bench,
    examples: Sequence[Example],
    baseline: Baseline,
    min_freq: int = 1,
    by_part_of_speech: bool = False,
) -> Scores:
    dictionary = bench.toolkit.dictionary
    baselines, scores = dictionary.baselines(baseline, min_freq), Scores()
    for pieces in bench.clues(lines(examples)):
        scores.append([])
        for start, reading in ((start, clues.reading) for start, clues in pieces):
            parts = bench.toolkit.typer.tags(reading.text, reading.words) if by_part_of_speech else None
            surprises = dictionary.surprises(reading, range(len(reading.words)), baselines, parts)
            spans = (reading.source_span(word).shifted(start) for word in reading.words)
            scores[-1] += zip(spans, (surprise.margin for surprise in surprises), strict=True)
    return scores


def _draw(curves: dict[str, list[Counts]], name: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for label, curve in curves.items():
        points = [counts for counts in curve if counts.recall >= 2]
        axes.plot([counts.recall for counts in points], [counts.precision for counts in points], label=label)
    axes.set(
        xlabel="Recall", ylabel="Precision", xlim=(0, 90), ylim=(0, 100), title=f"Token detection, {name}"
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
