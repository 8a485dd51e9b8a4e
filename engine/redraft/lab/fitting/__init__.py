"""Fits the regressions of the pipeline to the tuning sets, through the shipped models."""
