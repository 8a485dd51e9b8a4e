"""Run by test_gpu.py in a process of its own, since a process chooses its Vulkan driver once."""

import inspect
import json
import sys
from collections import Counter
from pathlib import Path

from redraft.models.corrector import CorrectorModel
from redraft.models.runtime import Runtime
from redraft.models.spec import GRAPHS
from redraft.models.trial import choose_device
from redraft.models.workload import Workload, difference
from redraft.pipeline.search import greedy_search
from redraft.pipeline.tree import Tree

models, scratch = map(Path, sys.argv[1:])


class Profiled(Runtime):
    def _options(self):
        options = super()._options()
        options.enable_profiling, options.profile_file_prefix = True, str(scratch / "profile")
        return options


def operators(session):
    events = json.loads(Path(session.end_profiling()).read_text())
    nodes = (event["args"] for event in events if event["cat"] == "Node")
    return Counter(f"{node['provider']} {node['op_name']}" for node in nodes)


def fail(*_):
    raise RuntimeError("The device was lost.")


def correct(runtime, after_each_pass=lambda state: None):
    model = CorrectorModel(runtime)
    source = model.vocabulary.encode("He go to school every days.").ids
    extend = model.start(source, 2)

    def watched(steps):
        choices = extend(steps)
        after_each_pass(inspect.getclosurevars(extend).nonlocals["state"])
        return choices

    return model.vocabulary.decode(greedy_search(Tree(source, watched)).node.output)


cpu, gpu = Runtime(models, "cpu"), Profiled(models, "gpu")
expected, found = Workload(cpu).probabilities(), Workload(gpu).probabilities()
seen = {
    "auto": choose_device("auto", models),
    "device": gpu.device,
    "differences": {name: difference(expected[name], found[name]) for name in expected},
    "operators": {graph: operators(gpu._on_gpu[graph].session) for graph in GRAPHS},
    "cpu": correct(cpu),
    "gpu": correct(gpu),
    "notice": gpu.notice,
    "caches": [],
}


def break_the_gpu(state):
    caches = [*state.past, state.source.inputs["source_0"]]
    seen["caches"].append(
        sorted({one.value.device_name() if hasattr(one, "value") else "cpu" for one in caches})
    )
    for graph in gpu._on_gpu.values():
        graph.session.run_with_iobinding = fail


seen["broken"] = {"text": correct(gpu, break_the_gpu), "device": gpu.device, "notice": gpu.notice}
print(json.dumps(seen))
