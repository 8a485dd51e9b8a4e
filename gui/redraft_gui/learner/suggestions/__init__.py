"""Which findings and candidates are current, and the widgets that offer them."""
