"""The learner's window: one essay, with its underlines and candidates."""
