"""Files for the tests to open, and ways to look inside those that they save."""

import subprocess
import zipfile
from pathlib import Path

from lxml import etree

from redraft.documents import open_document
from redraft.documents.word_package import WORD, blank

FILES = Path(__file__).parent / "files"
RICH = ["docx", "odt"]
ESSAY = (
    "My summer holiday\n\n"
    "Last year I goed to the sea. We stayed in a old hotel near the long beach for a week.\n\n"
    "The weather was very nice.  I read Treasure Island up to page 1.\nThen\tI slept at the café.\n\n"
    "swimming every day\n\neating ice cream\n\n"
    "Monday\n\nWe was tired.\n\nTuesday\n\n\n\n"
    "I hope to go there again."
)
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_SPACES = {"w": WORD, "draw": f"{_ODF}:drawing:1.0", "svg": f"{_ODF}:svg-compatible:1.0"} | {
    name: f"{_ODF}:{name}:1.0" for name in ("text", "table", "office", "style")
}


def essay(kind):
    return open_document(FILES / f"essay.{kind}")


def members(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def write_zip(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in contents.items():
            file.writestr(name, data, zipfile.ZIP_STORED if name == "mimetype" else None)
    return path


def main_member(path):
    return "word/document.xml" if path.suffix == ".docx" else "content.xml"


def word_file(path, body):
    path.write_bytes(blank())
    xml = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    return write_zip(path, members(path) | {"word/document.xml": xml})


def writer_file(path, body, styles=""):
    spaces = " ".join(f'xmlns:{name}="{address}"' for name, address in _SPACES.items())
    xml = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return write_zip(path, members(FILES / "essay.odt") | {"content.xml": xml})


def texts(path, word, writer=None):
    """The text of each element that the format's XPath finds."""
    root = etree.fromstring(members(path)[main_member(path)])
    found = root.xpath(word if path.suffix == ".docx" else writer, namespaces=_SPACES)
    return [element.xpath("string()") for element in found]


def office(folder, *arguments):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", *arguments], check=True, capture_output=True, timeout=240
    )


def retyped(text, random, changes):
    """`text` after some typing, deleting and moving at random places."""
    typing = [
        "a",
        "word",
        " ",
        "  ",
        ". ",
        "\n",
        "\n\n",
        "\n\nA new one.\n\n",
        "\t",
        "é😀",
        "<&>",
        "\xa0",
        "\xad",
    ]
    for _ in range(changes):
        start = random.randint(0, len(text))
        end = min(len(text), start + random.choice([0, 0, 1, 2, 5, 20, 90]))
        cut, text = text[start:end], text[:start] + text[end:]
        action = random.choice(["type", "type", "delete", "move", "reorder"])
        if action == "type":
            text = text[:start] + "".join(random.choices(typing, k=random.randint(1, 3))) + text[start:]
        elif action != "delete":
            place = random.randint(0, len(text)) if action == "move" else start
            text = text[:place] + cut + text[place:]
        if action == "reorder":
            paragraphs = text.split("\n\n")
            moved = paragraphs.pop(random.randrange(len(paragraphs)))
            paragraphs.insert(random.randint(0, len(paragraphs)), moved)
            text = "\n\n".join(paragraphs)
    return text


def long_essay(random, paragraphs=14):
    """Several pages of sentences, with a capital or a number where a line may well start."""
    words = (
        "the we our visited neighbourhood and I London was beautiful, because Maria 25 well-known students "
        "remember transportation together in of unforgettable difficult office afternoon"
    ).split()

    def sentence():
        middle = " ".join(random.choices(words, k=random.randint(4, 22)))
        return f"{random.choice(['We', 'Then', 'Yesterday'])} {middle} today{random.choice('..?')}"

    return "\n\n".join(" ".join(sentence() for _ in range(random.randint(2, 7))) for _ in range(paragraphs))
