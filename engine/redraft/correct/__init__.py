"""Candidate corrections: degrees, search and the choice of edits."""
