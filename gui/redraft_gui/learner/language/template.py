"""`python -m redraft_gui.learner.language.template` writes `window.pot`, for translators to start from.

Qt's lupdate knows no gettext plurals, and xgettext does not know that the context of `self.tr` is its class.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

import polib

from redraft.text.kinds import TYPES, label_of
from redraft_assets import ASSETS
from redraft_gui.learner.language import reasons
from redraft_gui.learner.language.catalogue import PLACEHOLDER

ROOT = Path(__file__).parents[2]
TEMPLATE = ASSETS / "languages" / "window.pot"
HEADER = """The words of Redraft's window for learners. Use plain words: its readers may be children.
Keep each {placeholder} as it is. & marks the letter that chooses a menu item with Alt.
Set Plural-Forms, and X-Language-Name to the language's name in itself."""


def template() -> polib.POFile:
    entries = polib.POFile(wrapwidth=110)
    entries.header = HEADER
    entries.metadata = {
        "Project-Id-Version": "Redraft",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    found: dict[tuple[str, ...], str] = {}
    for path in sorted([ROOT / "launch.py", *ROOT.glob("learner/**/*.py"), *ROOT.glob("shared/*.py")]):
        for message in messages_in(path):
            found.setdefault(message, path.relative_to(ROOT).as_posix())
    found |= {("Topic", label_of(errant_type)): "" for errant_type in TYPES}
    found |= {(reasons.CONTEXT, reason): "" for reason in (*reasons.REASONS, reasons.DOWNLOADING)}
    for (context, text, *plural), place in found.items():
        entry = polib.POEntry(msgctxt=context, msgid=text, occurrences=[(place, "")] if place else [])
        if plural:
            entry.msgid_plural, entry.msgstr_plural = plural[0], {0: "", 1: ""}
        if PLACEHOLDER.search(text) and not plural:
            entry.flags.append("python-brace-format")
        entries.append(entry)
    return entries


def messages_in(path: Path) -> Iterator[tuple[str, ...]]:
    """Each is a context and a text, and then the text's plural if it has one."""
    for statement in ast.parse(path.read_text("utf-8")).body:
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = ast.unparse(call.func).rpartition(".")[2]
            texts = tuple(str(each.value) for each in call.args if isinstance(each, ast.Constant))
            if name == "tr" and isinstance(statement, ast.ClassDef) and texts:
                yield statement.name, texts[0]
            elif (name, len(texts)) in (("translate", 2), ("counted", 3)):
                yield texts


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    template().save(str(TEMPLATE), newline="\n")
