"""One sentence's way through the engine. Start at `sentence.py`."""
