"""Practice on the learner's own past sentences."""
