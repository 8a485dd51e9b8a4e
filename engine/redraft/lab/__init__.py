"""Training, export, evaluation and benchmarks. The only package that imports torch."""
