"""What a teacher gives back, and what they keep: one module a kind of file."""
