"""Settings, the word list, progress, help and the About box."""
