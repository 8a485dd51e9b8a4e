"""`redraft lab`. Each command imports what it needs, since torch alone takes seconds to load."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from typer import Argument, Option, Typer

from redraft.errors import RedraftError
from redraft.models.install.download import fetch_base
from redraft.models.spec import MODELS
from redraft.progress import Progress
from redraft.terminal import progress_shown

app = Typer(
    add_completion=False, rich_markup_mode=None, help="Train, export, evaluate and benchmark the models."
)

Corpora = Annotated[
    Path, Option(exists=True, file_okay=False, help="The folder of corpora: see docs/lab.md.")
]
Work = Annotated[Path, Option(file_okay=False, help="For checkpoints, trained files and remembered answers.")]
Limit = Annotated[int | None, Option(min=1, help="Use only this many sentences of each set.")]


@app.command()
def train(
    corpora: Corpora,
    model: Annotated[
        Literal["corrector", "tagger", "judge", "dictionary", "trust", "merit", "fusion"], Argument()
    ] = "corrector",
    work: Work = Path("runs"),
    start: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="An adapter to go on from.")
    ] = None,
    teacher: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="A judge's adapter, for the judge to learn from."),
    ] = None,
    passes: Annotated[str | None, Option(help="Such as synthetic:2,mixed:3,wi.")] = None,
    share: Annotated[float | None, Option(min=0, max=1, help="The part of each pass to use.")] = None,
    learning_rate: Annotated[float | None, Option(min=0)] = None,
    batch: Annotated[int | None, Option(min=1, help="Subwords in a batch.")] = None,
    dropout: Annotated[float | None, Option(min=0, max=0.9)] = None,
    seed: int | None = None,
    limit: Limit = None,
) -> None:
    """Train one model into the work folder. A run that was stopped goes on from where it was."""
    if teacher and model != "judge":
        raise RedraftError(f"Only the judge can have a teacher, and not the {model}.")
    work.mkdir(parents=True, exist_ok=True)
    with progress_shown() as progress:
        if model in ("trust", "merit", "fusion"):
            path = _fit(model, corpora, work, limit, progress)
        elif model == "dictionary":
            path = _train_dictionary(corpora, work, limit, progress)
        else:
            from redraft.lab.corpora import read_corpora
            from redraft.lab.training.adapters import RECIPES, train_adapter
            from redraft.lab.training.passes import Material, parse_passes

            given = {"passes": passes, "share": share, "learning_rate": learning_rate, "batch": batch}
            given |= {"dropout": dropout, "seed": seed, "teacher": str(teacher) if teacher else None}
            recipe = replace(RECIPES[model], **{name: one for name, one in given.items() if one is not None})  # type: ignore[arg-type]
            parse_passes(recipe.passes)

            def report(step: int, steps: int, line: str) -> None:
                progress(f"Training the {model}", step, steps)
                if line:
                    print(f"Step {step} of {steps}: {line}", file=sys.stderr, flush=True)

            base = fetch_base({"corrector": "bart", "judge": "roberta"}.get(model, "bert"), progress)
            progress("Reading the corpora", 0, 0)
            path = work / f"{model}.safetensors"
            train_adapter(model, base, Material(read_corpora(corpora)), recipe, start, path, report)
    print(path)


@app.command()
def prune(
    corpora: Corpora,
    start: Annotated[Path, Argument(exists=True, dir_okay=False, help="A judge's adapter.")],
    keep: Annotated[float, Option(min=0, max=1, help="The share of the unpruned layers' weights.")],
    work: Work = Path("runs"),
    share: Annotated[float, Option(min=0, max=1, help="The part of a blended pass to measure on.")] = 0.025,
    seed: int = 1,
) -> None:
    """Make the judge smaller, in the work folder. Train the result with the old judge as its teacher."""
    from redraft.lab.corpora import read_corpora
    from redraft.lab.training.passes import Material
    from redraft.lab.training.pruning import prune, sample

    work.mkdir(parents=True, exist_ok=True)
    with progress_shown() as progress:
        base, path = fetch_base("roberta", progress), work / "pruned.safetensors"
        progress("Reading the corpora", 0, 0)
        batches = sample(base, Material(read_corpora(corpora)), share, seed)
        prune(base, start, batches, keep, path, lambda done: progress("Pruning", done, len(batches)))
    print(path)


def _fit(model: str, corpora: Path, work: Path, limit: int | None, progress: Progress) -> Path:
    from redraft.lab.evaluation.bench import TUNING, Bench
    from redraft.lab.fitting.fusion import fit_fusion
    from redraft.lab.fitting.merit import fit_merit
    from redraft.lab.fitting.trust import fit_trust

    bench = Bench(corpora, work, TUNING, limit, progress)
    fitted = {"trust": fit_trust, "merit": fit_merit, "fusion": fit_fusion}[model](bench)
    bench.save()
    (path := work / f"{model}.json").write_bytes(msgspec.json.format(msgspec.json.encode(fitted)) + b"\n")
    return path


def _train_dictionary(corpora: Path, work: Path, limit: int | None, progress: Progress) -> Path:
    from redraft.lab.corpora import fce_pairs
    from redraft.lab.memo import MemoBert
    from redraft.lab.training.dictionary import build_dictionary
    from redraft.models.install.store import ready_models
    from redraft.models.parser import load_spacy
    from redraft.models.runtime import Runtime

    folder, path = ready_models(progress), work / "dictionary.npz"
    correct = (pair.target for pair in fce_pairs(corpora) if pair.complete)
    bert = MemoBert(Runtime(folder, "cpu"), work / "memo")
    build_dictionary(bert, load_spacy(folder), correct, limit, path, progress)
    return path


@app.command()
def export(
    trained: Annotated[
        list[Path] | None, Argument(exists=True, dir_okay=False, help="Files that `train` made, to ship.")
    ] = None,
    output: Annotated[Path, Option(file_okay=False, help="The assets' models folder.")] = MODELS,
    corpora: Annotated[Path | None, Option(hidden=True)] = None,
) -> None:
    """Write the ONNX graphs, without weights, and copy trained files beside them."""
    from redraft.lab.graphs import export_graphs

    output.mkdir(parents=True, exist_ok=True)
    for path in trained or ():
        if not (MODELS / path.name).exists():
            raise RedraftError(f"{path} is not one of the files that Redraft ships.")
        (output / path.name).write_bytes(path.read_bytes())
    export_graphs(output)


@app.command()
def evaluate(
    corpora: Corpora,
    parts: Annotated[list[str] | None, Argument(help="Which tables to make: see docs/lab.md.")] = None,
    sets: Annotated[Literal["test", "tuning"], Option(help="Choose on the tuning sets, then test.")] = "test",
    work: Work = Path("runs"),
    limit: Limit = None,
    threads: Annotated[int | None, Option(min=1)] = None,
    fp32: Annotated[bool, Option("--fp32", help="Leave the weights unrounded.")] = False,
) -> None:
    """Measure the shipped models, and print the results as Markdown tables."""
    from redraft.lab.evaluation.bench import TEST, TUNING, Bench
    from redraft.lab.parts import DEFAULT_PARTS, PARTS, markdown

    if unknown := set(parts or ()) - PARTS.keys():
        raise RedraftError(f"There is no part named {min(unknown)}. Choose from {', '.join(PARTS)}.")
    with progress_shown() as progress:
        bench = Bench(corpora, work, TEST if sets == "test" else TUNING, limit, progress, threads, fp32)
        for part in parts or DEFAULT_PARTS:
            for table in PARTS[part](bench):
                print(markdown(table), flush=True)
            bench.save()


@app.command()
def benchmark(
    corpora: Corpora,
    work: Work = Path("runs"),
    sentences: Annotated[int, Option(min=1, help="How many to time.")] = 30,
) -> None:
    """Time the engine beside CTranslate2 and transformers, with the same weights."""
    from redraft.lab.benchmark import benchmark

    benchmark(corpora, work, sentences, print)
