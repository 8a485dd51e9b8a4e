"""The files that ship with Redraft: adapters, graphs, word data, explanations and icons."""

from pathlib import Path

ASSETS = Path(__file__).parent
