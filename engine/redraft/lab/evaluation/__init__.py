"""`redraft lab evaluate`: the shipped models, measured on the tuning sets or the test sets."""
