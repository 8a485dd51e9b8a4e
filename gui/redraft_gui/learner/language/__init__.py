"""The window in the learner's own language."""
