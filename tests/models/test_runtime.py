import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

from redraft.errors import RedraftError
from redraft.models import runtime, trial
from redraft.models.gpu import CUDA, WEBGPU, Gpu
from redraft.models.gpu_operators import for_gpu
from redraft.models.loaded import load_models
from redraft.models.runtime import GPU_FAILED, Runtime
from redraft.models.spec import GRAPHS
from redraft.models.workload import Workload, difference
from redraft.storage import cache_dir

DEAD_CARD = Gpu(WEBGPU, "a card", adapter="one that cannot start")


@pytest.fixture(scope="module")
def cpu(models):
    return Runtime(models, "cpu")


@pytest.fixture
def system_lists(monkeypatch):
    def lists(gpu):
        for module in runtime, trial:
            monkeypatch.setattr(module, "find_gpu", lambda: gpu)
        monkeypatch.setattr(trial, "usable_threads", lambda: 2)  # As in device-1.json.

    return lists


def remember_that_the_card_won():
    shutil.copy(Path(__file__).with_name("device-1.json"), cache_dir() / "device.json")


def test_without_a_gpu_auto_makes_no_trial_and_gpu_is_an_error(models, system_lists):
    system_lists(None)
    chosen = load_models("auto").runtime
    assert (chosen.device, chosen.notice) == ("CPU", "")
    assert not (cache_dir() / "device.json").exists()
    with pytest.raises(RedraftError, match="found no GPU"):
        Runtime(models, "gpu")


def test_auto_ignores_a_software_adapter(models, system_lists):
    system_lists(replace(DEAD_CARD, is_software=True))
    remember_that_the_card_won()
    chosen = load_models("auto").runtime
    assert (chosen.device, chosen.notice) == ("CPU", "")


def test_a_card_that_fails_its_trial_is_not_tried_again(models, system_lists, monkeypatch):
    system_lists(DEAD_CARD)
    assert load_models("auto").runtime.device == "CPU"
    monkeypatch.setattr(trial, "Runtime", lambda *_: pytest.fail("a second trial"))
    assert load_models("auto").runtime.notice == ""


def test_a_verdict_holds_only_for_its_own_setup(models, system_lists):
    system_lists(DEAD_CARD)
    remember_that_the_card_won()
    assert trial.choose_device("auto", models) == "auto"
    system_lists(replace(DEAD_CARD, identity="another card"))
    assert trial.choose_device("auto", models) == "cpu"


def test_a_card_that_won_and_no_longer_starts_leaves_a_notice(models, system_lists):
    system_lists(DEAD_CARD)
    remember_that_the_card_won()
    chosen = load_models("auto").runtime
    assert (chosen.device, chosen.notice) == ("CPU", GPU_FAILED)


@pytest.mark.skipif(CUDA in onnxruntime.get_available_providers(), reason="CUDA may start")
@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_silent_fall_to_the_cpu_is_not_called_a_gpu(models, system_lists):
    system_lists(Gpu(CUDA, "a card"))
    with pytest.raises(RedraftError, match="CUDAExecutionProvider did not start"):
        Runtime(models, "gpu")


class Careless(Runtime):
    def run(self, graph, inputs):
        return super().run(graph, inputs | {"embedded": inputs["embedded"][..., ::-1].copy()})


@pytest.mark.parametrize(
    ("kind", "seconds", "wins"), [(Runtime, 0.5, True), (Runtime, 0.9, False), (Careless, 0.5, False)]
)
def test_a_gpu_must_be_right_and_clearly_faster(models, cpu, monkeypatch, kind, seconds, wins):
    monkeypatch.setattr(trial, "PATIENCE_SECONDS", float("inf"))
    monkeypatch.setattr(Workload, "seconds", lambda self, _: {"": 1 if self._runtime is cpu else seconds})
    assert trial.wins(kind(models, "cpu"), cpu) == wins


def test_the_graphs_for_the_gpu_give_the_same_answers(models, cpu):
    floats = Runtime(models, "cpu")
    for graph in GRAPHS:
        options = floats._options()
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(models))
        floats._on_cpu[graph] = onnxruntime.InferenceSession(for_gpu(models / f"{graph}.onnx"), options)
    expected, found = Workload(cpu).probabilities(), Workload(floats).probabilities()
    assert 0 < max(difference(expected[name], found[name]) for name in expected) < trial.MOST_DIFFERENCE


def test_threads_share_one_copy_of_each_graph_and_get_the_same_answers(models, cpu, monkeypatch):
    expected = Workload(cpu).probabilities()
    shared, loads, load = Runtime(models, "cpu"), [], onnxruntime.InferenceSession
    monkeypatch.setattr(onnxruntime, "InferenceSession", lambda *given: loads.append(given) or load(*given))
    workloads = [Workload(shared) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        for found in pool.map(Workload.probabilities, workloads):
            np.testing.assert_equal(found, expected)
    shared.load()
    assert len(loads) == len(GRAPHS)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has affinity masks in Python")
def test_threads_follow_the_cores_that_the_process_may_use(models):
    code = (
        f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}]);"
        "from redraft.models.runtime import Runtime; print(Runtime(None, 'cpu').threads)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"
