"""Times CTranslate2 and transformers, from text in to text out, each task at the best of several settings."""

import json
import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from redraft.lab.benchmark.machine import seconds_of
from redraft.models import subwords as sw

Ids = list[int]
Generate = Callable[[list[Ids], int], list[list[Ids]]]
"""Given sources and a number of beams, each source's outputs."""
TRIAL = 3
"""How many sentences choose among the settings for one sentence at a time."""
BATCH = 32


@dataclass(frozen=True, slots=True)
class Job:
    folder: Path
    texts: list[str]
    degree: int
    beams: int
    threads: int


@dataclass(frozen=True, slots=True)
class Timed:
    seconds: float
    """For all the sentences."""
    setting: str
    outputs: list[str]


def time_ctranslate2(job: Job, mkl: bool) -> list[Timed]:
    """For one beam, for `job.beams`, and for batches. A process reads whether to pack only once."""
    if mkl:
        os.environ["CT2_USE_EXPERIMENTAL_PACKED_GEMM"] = "1"
    import ctranslate2

    folder = job.folder / "ctranslate2"
    subwords = json.loads((folder / "shared_vocabulary.json").read_bytes())
    ids = {subword: number for number, subword in enumerate(subwords)}

    def generate(translator: Any, size: int, short: bool, sources: list[Ids], beams: int) -> list[list[Ids]]:
        results = translator.translate_batch(
            [[subwords[number] for number in source] for source in sources],
            [[subwords[sw.BART_BEGIN]]] * len(sources),
            beam_size=beams,
            num_hypotheses=beams,
            max_batch_size=size,
            max_decoding_length=_longest(sources),
            use_vmap=short,
        )
        return [[[ids[one] for one in output] for output in result.hypotheses] for result in results]

    load = partial(ctranslate2.Translator, str(folder), compute_type="int8")
    together, apart = load(intra_threads=job.threads), load(intra_threads=1, inter_threads=job.threads)
    singly: dict[str, Generate] = {}
    batched: dict[str, Generate] = {}
    # A packed output layer cannot be cut down to a shortlist.
    for short in (False,) if mkl else (False, True):
        name = "int8" + ", packed for MKL" * mkl + ", shortlist" * short
        singly[name] = batched[f"{name}, batches of {BATCH}"] = partial(generate, together, BATCH, short)
        size = min(BATCH, -(-len(job.texts) // job.threads))
        batched[f"{name}, batches of {size} side by side"] = partial(generate, apart, size, short)
    return _time_tasks(job, singly, batched)


def time_transformers(job: Job) -> list[Timed]:
    import torch
    import transformers

    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    torch.set_num_threads(job.threads)

    def generate(model: Any, sources: list[Ids], beams: int) -> list[list[Ids]]:
        outputs: dict[int, list[Ids]] = {}
        by_length = sorted(range(len(sources)), key=lambda place: len(sources[place]))
        for first in range(0, len(sources), BATCH // 2):
            places = by_length[first : first + BATCH // 2]
            batch = [sources[place] for place in places]
            padded = torch.tensor([one + [sw.BART_PAD] * (len(batch[-1]) - len(one)) for one in batch])
            with torch.inference_mode():
                rows = model.generate(
                    padded,
                    attention_mask=padded != sw.BART_PAD,
                    decoder_input_ids=torch.tensor([sw.DECODER_START] * len(batch)),
                    num_beams=beams,
                    num_return_sequences=beams,
                    max_new_tokens=_longest(batch),
                )
            outputs |= zip(places, rows.view(len(batch), beams, -1).tolist(), strict=True)
        return [outputs[place] for place in range(len(sources))]

    load = partial(transformers.BartForConditionalGeneration.from_pretrained, job.folder / "transformers")
    models = {"fp32": load(dtype=torch.float32), "bf16": load(dtype=torch.bfloat16)}
    with warnings.catch_warnings(action="ignore"):  # It is deprecated, and torch itself has no successor.
        quantise: Any = torch.ao.quantization.quantize_dynamic
        models["dynamic int8"] = quantise(models["fp32"], {torch.nn.Linear})
    settings: dict[str, Generate] = {name: partial(generate, model) for name, model in models.items()}
    return _time_tasks(job, settings, settings)


def _time_tasks(job: Job, singly: dict[str, Generate], batched: dict[str, Generate]) -> list[Timed]:
    vocabulary = sw.bart_vocabulary(job.folder / "transformers" / "tokenizer.json")

    def timed(name: str, generate: Generate, groups: Sequence[Sequence[str]], beams: int) -> Timed:
        firsts: list[str] = []

        def correct() -> None:
            for texts in groups:
                sources = [sw.encoder_input(vocabulary.encode(text).ids, job.degree) for text in texts]
                outputs = [list(map(vocabulary.decode, one)) for one in generate(sources, beams)]
                firsts.extend(one[0] for one in outputs)

        return Timed(seconds_of(correct), name, firsts)

    def best(settings: dict[str, Generate], groups: Sequence[Sequence[str]], beams: int) -> Timed:
        trials = (timed(name, generate, groups, beams) for name, generate in settings.items())
        return min(trials, key=lambda trial: trial.seconds)

    best(batched, [job.texts[:1]], 1)  # Warms them all up.
    each, results = [[text] for text in job.texts], []
    for beams in (1, job.beams):
        name = best(singly, each[:TRIAL], beams).setting
        results.append(timed(name, singly[name], each, beams))
    return [*results, best(batched, [job.texts], 1)]


def _longest(sources: list[Ids]) -> int:
    return max(map(len, sources)) * 3 // 2 + 12
