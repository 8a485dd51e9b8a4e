"""The essay, its file, its drafts and its history. Nothing here is a widget."""
