"""Fetching, preparing and running the ONNX models."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read once, when a module here imports ONNX Runtime.
