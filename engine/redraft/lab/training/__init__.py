"""Training the adapters and the probability dictionary."""
