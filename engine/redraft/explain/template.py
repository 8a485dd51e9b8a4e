"""`python -m redraft.explain.template` writes `explanations.pot`, for translators to start from."""

import polib

from redraft.explain.languages import NAME_HEADER
from redraft.explain.point import PLACEHOLDER
from redraft.explain.wording import DOMAIN, english_texts
from redraft_assets import ASSETS

TEMPLATE = ASSETS / "languages" / f"{DOMAIN}.pot"
_ADVICE = """Redraft's explanations, for learners of English from level A2 to B2. Use short, plain sentences.

Leave in English all words between quotation marks “ ”, and endings such as -s, -ing and 's.
Keep each {placeholder} exactly. A translation with other placeholders is not used.
Add no direction marks: in a right-to-left language, Redraft isolates the English words itself."""


def template() -> polib.POFile:
    entries = polib.POFile(wrapwidth=110)
    entries.header = _ADVICE
    entries.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Language": "", NAME_HEADER: ""}
    # Some texts serve several points, and the first one's note stands for all.
    notes: dict[str, str] = {}
    for text, note in english_texts():
        notes.setdefault(text, note)
    for text, note in notes.items():
        names = dict.fromkeys(f"{{{name}}}" for name in PLACEHOLDER.findall(text))
        meaning = f"\n{', '.join(names)}: English words of the sentence, which come with quotation marks."
        flags = ["python-brace-format"] if names else []
        entries.append(polib.POEntry(msgid=text, comment=note + meaning * bool(names), flags=flags))
    return entries


if __name__ == "__main__":
    template().save(str(TEMPLATE), newline="\n")
    print(TEMPLATE)
