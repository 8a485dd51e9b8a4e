"""Practice on a learner's own past sentences: collecting them, spacing their repeats and marking answers."""
