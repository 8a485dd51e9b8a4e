"""The review window's dialogs."""
