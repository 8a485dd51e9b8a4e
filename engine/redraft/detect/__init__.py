"""Finding likely errors: the probability dictionary, the context detector and their fusion."""
