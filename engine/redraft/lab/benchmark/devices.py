"""Times the real graphs on the CPU and the GPU, with random weights, so that nothing need be downloaded.

Run `python -m redraft.lab.benchmark.devices`. It needs NumPy, onnx, safetensors, tokenizers, and ONNX Runtime
with its WebGPU plug-in or with CUDA. The exit status is 1 if the GPU could not be timed.
"""

import argparse
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import ArrayLike
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from redraft.errors import RedraftError
from redraft.models import judge
from redraft.models.corrector import WIDTH
from redraft.models.embeddings import Floats
from redraft.models.install.filling import fill, quantised
from redraft.models.install.weights import Weights
from redraft.models.labels import Label
from redraft.models.runtime import Runtime
from redraft.models.spec import BASES, MODELS, NETWORKS
from redraft.models.subwords import BART_VOCABULARY
from redraft.models.workload import SENTENCE, Workload, difference
from redraft.text.options import DEGREES, Device

BERT_VOCABULARY, POSITIONS = 28_996, 512
SHORTLIST = 29_700
"""About as many subwords as the shipped corrector can write."""


class RandomWeights(Weights):
    def __init__(self, outputs: int, width: int = WIDTH, kept: Mapping[str, int] = {}) -> None:
        self.width, self._kept = width, kept
        self._random = np.random.default_rng(0)
        self._rows = {
            "output": outputs,
            "cls.predictions": outputs,
            "word_head": len(Label),
            "sentence_head": len(DEGREES) + 1,
        }

    def __getitem__(self, name: str) -> Floats:
        if "+" in name or "*" in name:
            return super().__getitem__(name)
        width = self.width
        layer = name.removesuffix(".weight").removesuffix(".bias")
        rows = self._rows.get(layer, 4 * width if layer.endswith(("fc1", "intermediate.dense")) else width)
        rows = self._kept.get(f"{layer}.rows", rows)
        if name.endswith(".bias"):
            return self.numbers(rows)
        if "norm" in name.lower() or name == "loudness":
            return 1 + self.numbers(rows)
        narrows = layer.endswith(("fc2", "output.dense")) and "attention" not in layer
        return self.numbers(rows, self._kept.get(f"{layer}.columns", 4 * width if narrows else width))

    def numbers(self, *shape: int) -> Floats:
        return self._random.standard_normal(shape, dtype=np.float32) * np.float32(0.02)


def prepare_at_random(folder: Path) -> None:
    """A prepared folder whose vocabularies know only the workload's sentence."""
    splitter = pre_tokenizers.Whitespace()
    words = {word: 1000 + place for place, (word, _) in enumerate(splitter.pre_tokenize_str(SENTENCE))}
    tokenizer = Tokenizer(models.WordLevel(words))
    tokenizer.pre_tokenizer = splitter
    by_base = {
        "bart": RandomWeights(SHORTLIST),
        "bert": RandomWeights(BERT_VOCABULARY),
        "roberta": RandomWeights(0, judge.WIDTH, judge.kept_features()),
    }
    for base, weights in by_base.items():
        subwords = BERT_VOCABULARY if base == "bert" else BART_VOCABULARY + len(DEGREES)
        rows, scales = quantised(weights.numbers(subwords, weights.width), 127, axis=1)
        tables = {"rows": rows, "scales": scales, "centre": weights.numbers(weights.width)}
        tables |= {table.name: weights.numbers(POSITIONS, weights.width) for table in BASES[base].tables}
        save_file({**tables, "shortlist": np.arange(SHORTLIST)}, folder / f"{base}.safetensors")
        tokenizer.save(str(folder / f"{base}.json"))
    for network in NETWORKS:
        for graph in network.graphs:
            fill(MODELS / f"{graph}.onnx", by_base[network.base], folder / f"{graph}.onnx")


@dataclass(frozen=True, slots=True)
class Timing:
    device: str
    seconds: dict[str, float]
    probabilities: dict[str, ArrayLike]


def time_device(folder: Path, device: Device, threads: int | None, rounds: int) -> Timing:
    start = time.perf_counter()
    runtime = Runtime(folder, device, threads)
    runtime.load()
    workload, name = Workload(runtime), runtime.device
    loaded = time.perf_counter()
    probabilities = workload.probabilities()
    once = {"loading": loaded - start, "all the passes, first time": time.perf_counter() - loaded}
    seconds = workload.seconds(rounds)
    if runtime.notice:
        raise RedraftError(runtime.notice)
    seconds["all the passes"] = sum(seconds.values())
    return Timing(f"{name}, {runtime.threads} threads", seconds | once, probabilities)


def rows_of(cpu: Timing, gpu: Timing | None) -> list[str]:
    rows = [f"| Pass | {cpu.device} | {gpu.device if gpu else 'GPU'} | Gain | Mean difference in log p |"]
    rows.append("|---|---|---|---|---|")
    for name, seconds in cpu.seconds.items():
        cells = [name, f"{seconds * 1000:.1f} ms", "", "", ""]
        if gpu:
            cells[2:4] = f"{gpu.seconds[name] * 1000:.1f} ms", f"{seconds / gpu.seconds[name]:.2f} ×"
            if name in cpu.probabilities:
                cells[4] = f"{difference(*(np.log(one.probabilities[name]) for one in (cpu, gpu))):.3f}"
        rows.append(f"| {' | '.join(cells)} |")
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--rounds", type=int, default=20)
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        prepare_at_random(Path(name))
        cpu, gpu = time_device(Path(name), "cpu", arguments.threads, arguments.rounds), None
        try:
            gpu = time_device(Path(name), "gpu", arguments.threads, arguments.rounds)
        except RedraftError as error:
            print(error, file=sys.stderr)
    print(*rows_of(cpu, gpu), sep="\n")
    return 0 if gpu else 1


if __name__ == "__main__":
    sys.exit(main())
