"""The keys that mark an essay. The window binds them, and the lab counts them."""

CONFIRM, DISMISS, CONFIRM_REST = "C", "D", "Shift+Return"
START_TYPING, NEXT_WORD, FINISH, DELETE = "F2", "Tab", "Return", "Delete"
NEXT_ESSAY = "]"


def code_key(letter: str) -> str:
    return f"Shift+{letter}"
