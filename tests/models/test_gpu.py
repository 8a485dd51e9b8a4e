"""The GPU path on software Vulkan. That proves its results, not its speed."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from redraft.models.runtime import GPU_FAILED
from redraft.models.spec import GRAPHS
from redraft.models.trial import MOST_DIFFERENCE

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="lavapipe is for Linux")]


async def install_lavapipe(prefix):
    """Debian's is too old. Rattler keeps the download in its own cache."""
    import rattler

    records = await rattler.solve(
        ["conda-forge"], ["mesa-lavapipe>=26"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


def with_driver(driver):
    return os.environ | {"VK_DRIVER_FILES": str(driver), "ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER": "1"}


@pytest.fixture(scope="module")
def seen(models, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("gpu")
    asyncio.run(install_lavapipe(scratch / "mesa"))
    [driver] = (scratch / "mesa").rglob("lvp_icd*.json")
    command = [sys.executable, Path(__file__).with_name("on_software_gpu.py"), models, scratch]
    done = subprocess.run(command, env=with_driver(driver), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (scratch / "seen.json").write_text(done.stdout)
    return json.loads(done.stdout)


def test_gpu_takes_a_software_adapter_and_auto_does_not(seen):
    assert (seen["device"], seen["notice"], seen["auto"]) == ("GPU (WebGPU)", "", "cpu")


@pytest.mark.parametrize("graph", GRAPHS)
def test_every_operator_runs_on_the_gpu_and_no_weight_is_converted_again(seen, graph):
    operators = seen["operators"][graph]
    assert {name.split()[0] for name in operators} == {"WebGpuExecutionProvider"}
    assert operators["WebGpuExecutionProvider MatMul"] >= 24
    assert not {name.split()[1] for name in operators} & {"Cast", "Mul", "MemcpyToHost", "MemcpyFromHost"}


def test_the_gpu_agrees_with_the_cpu(seen):
    assert max(seen["differences"].values()) < MOST_DIFFERENCE
    assert seen["gpu"] == seen["cpu"] == "He goes to school every day."


def test_a_decoding_keeps_its_caches_on_the_gpu_and_outlives_its_failure(seen):
    assert seen["caches"][:2] == [["webgpu"], ["cpu"]]
    assert seen["broken"] == {"text": seen["cpu"], "device": "CPU", "notice": GPU_FAILED}


def test_a_gpu_without_a_driver_is_one_plain_line(models, tmp_path):
    command = [sys.executable, "-m", "redraft", "correct", "-", "--device", "gpu"]
    environment = with_driver(tmp_path / "none.json")
    done = subprocess.run(command, input="He go.", env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "The GPU cannot be used (Failed to get a WebGPU adapter" in done.stderr.splitlines()[-1]
