"""The teacher's window: a folder of essays, marked one finding at a time."""
