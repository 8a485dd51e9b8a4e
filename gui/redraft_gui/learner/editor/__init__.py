"""The page that the learner writes on."""
