"""What English words there are, how they are spelt, and what a misspelling was meant for."""
