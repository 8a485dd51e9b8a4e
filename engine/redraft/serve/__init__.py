"""The engine as a service: a scheduler, and the doors by which requests reach it."""
