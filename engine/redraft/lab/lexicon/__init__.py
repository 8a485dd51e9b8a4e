"""Builds and scores the lexicon's tables."""
