"""What to say about an edit, and the words to say it in."""
