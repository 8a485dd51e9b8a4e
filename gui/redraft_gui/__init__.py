"""Redraft's windows. They talk to the engine process and never load a model."""
