"""The failures that Redraft reports to its user."""


class RedraftError(Exception):
    """A failure whose message is one plain line that names the cause."""


class NotChecked(RedraftError):
    """A sentence that the models cannot judge. The message is the reason."""


class Cancelled(Exception):
    """The caller no longer wants the result."""
