"""The failures that Redraft reports to its user."""

FAILED = "Redraft failed on this sentence"
"""Begins the reason where the fault is ours, and not the text's."""


class RedraftError(Exception):
    """A failure whose message is one plain line that names the cause."""


class NotChecked(RedraftError):
    """A sentence that the models cannot judge. The message is the reason."""


class Cancelled(Exception):
    """The caller no longer wants the result."""


def reason_unchecked(error: Exception) -> str:
    """What to tell the writer of a sentence that raised this. Another's message may quote the essay."""
    is_ours = isinstance(error, RedraftError)
    return str(error) if is_ours else f"{FAILED} ({type(error).__name__})."
