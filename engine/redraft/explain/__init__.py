"""From an edit's type to a hint and an explanation."""
