"""Fetching, preparing and running the ONNX models."""
