"""HTML files: the text that a browser would show. Nothing that a page names is fetched or run."""

import html
import re
from contextlib import suppress

from lxml import etree

from redraft import limits
from redraft.documents import plain
from redraft.documents.archive import Element
from redraft.documents.content import Extract
from redraft.documents.flow import Flow
from redraft.documents.labels import equation_label
from redraft.documents.markdown import reads_as_prose
from redraft.documents.refusals import only_a_link
from redraft.errors import RedraftError
from redraft.text.blocks import Role

_ROLES: dict[str, Role] = {
    **dict.fromkeys("h1 h2 h3 h4 h5 h6 caption figcaption legend summary".split(), "heading"),
    **dict.fromkeys("li dt dd td th nav".split(), "item"),
}
_BLOCKS = frozenset(
    "address article aside blockquote body center details dialog div dl fieldset figure footer form header "
    "hgroup hr main menu ol p pre section table textarea tr ul".split()
).union(_ROLES)
_UNSEEN = frozenset(
    "title script style template noscript noframes noembed del rt rp select datalist button xml map "
    "audio video".split()
)
_OTHER_FILES = ("iframe", "frame", "object", "embed")
_PICTURES = ("img", "svg", "canvas")
_CODE = ("code", "kbd", "samp", "var")
_HIDING = re.compile(
    r"display\s*+:\s*+none|visibility\s*+:\s*+hidden|mso-hide\s*+:\s*+all|mso-list:\s*+ignore"
)
_KEEPING_LINES = re.compile(r"white-space\s*+:\s*+pre")
_SPACES = re.compile(r"[ \t\r\n\f\xa0]++")
_CODE_PART = re.compile(r"\S(?:[^\n]{0,398}\S)?(?!\S)|\S++")
_DECLARED = re.compile(
    rb"<(?:meta\b[^<>]{0,200}?charset|\?xml\b[^<>]{0,40}?encoding)\s*+=\s*+[\"']?([\w.:-]++)", re.IGNORECASE
)
_BROWSERS_READ = {
    **dict.fromkeys(("ascii", "iso8859-1"), "cp1252"),
    **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
    **{"iso8859-9": "cp1254", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950", "tis-620": "cp874"},
}
"""Pages that name the one are often in the other, which has more characters."""
_ENDS = re.compile(r"</(?:body|html)\s*+>", re.IGNORECASE)
_REFERENCE = re.compile(r"&#?\w{1,32}+;?", re.ASCII)
_LONGEST_SIGNPOST = 40
"""In words: a page that only sends the reader elsewhere says no more."""


def read_web_page(data: bytes, name: str, encoding: str | None = None) -> Extract:
    if data.count(b"<") + data.count(b"=") > limits.MAX_XML_TAGS:
        raise limits.TooLarge(name, f"{limits.MAX_XML_TAGS:,} formatting tags and attributes")
    source, _ = plain.decode(data, name, encoding or _declared_encoding(data))
    # lxml for Windows has an older parser, which does not know "&#146;" or "&comma;" as a browser does.
    source = _REFERENCE.sub(lambda reference: html.escape(html.unescape(reference[0])), source)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # A browser shows what follows the end tags, and lxml would drop it.
    root: Element | None = etree.fromstring(_ENDS.sub("", source).encode(errors="ignore") or b" ", parser)
    if root is None:
        return Extract(())
    if parser.error_log.filter_from_fatals():
        raise RedraftError(f"{name} is damaged. Open it in a browser, and copy its text into a new essay.")
    extract = _Page(root, name).read()
    if len(extract.text.split(maxsplit=_LONGEST_SIGNPOST)) <= _LONGEST_SIGNPOST and _is_signpost(
        root, extract
    ):
        raise only_a_link(name)
    return extract


def _declared_encoding(data: bytes) -> str | None:
    """None where the bytes say it better: a page that is saved again keeps its old declaration."""
    declared = _DECLARED.search(data, 0, 65536)
    if not declared or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return None
    with suppress(UnicodeError):
        if not data.decode().isascii():
            return None
    with suppress(RedraftError, UnicodeError):
        label = declared[1].decode().lower().replace("windows-874", "cp874")
        codec = plain.named_encoding(label).name
        codec = _BROWSERS_READ.get(codec, codec)
        if declared[0].decode("ascii").encode(codec) == declared[0] and data.decode(codec):
            return codec
    return None


def _is_signpost(root: Element, extract: Extract) -> bool:
    for meta in root.iter("meta"):
        if meta.get("http-equiv", "").lower() == "refresh" and "url" in meta.get("content", "").lower():
            return True
    words = "".join("".join(text.split()) for text, role in extract.paragraphs if role != "heading")
    links = "".join("".join(_text_of(link).split()) for link in root.iterfind(".//a[@href]"))
    return bool(words) and words == links


def _text_of(element: Element) -> str:
    return etree.tostring(element, method="text", encoding=str, with_tail=False)


def _hidden_names(root: Element) -> set[str]:
    """The selectors that the page's own style sheets always hide, such as ".note" and "#menu"."""
    names: set[str] = set()
    for style in root.iter("style"):
        if style.get("media", "screen") not in ("screen", "all"):
            continue
        depth = 0
        selectors = ""
        for part in re.finditer(
            r"([^{}]*+)([{}]|\Z)", re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--", "", style.text or "")
        ):
            if part[2] == "{":
                depth, selectors = depth + 1, part[1].rpartition(";")[2]
            else:
                if depth == 1 and _HIDING.search(part[1].lower()):
                    names.update(selector.strip() for selector in selectors.split(","))
                depth, selectors = max(0, depth - 1), ""
    return names


class _Page:
    def __init__(self, root: Element, name: str) -> None:
        self._root, self._flow = root, Flow(name)
        self._hidden_names = _hidden_names(root)
        self._around: list[tuple[Role, bool]] = [("paragraph", False)]
        """For each open element, its role and whether it keeps its line breaks."""

    def read(self) -> Extract:
        walk = etree.iterwalk(self._root, ("start", "end"))
        done = None
        for event, element in walk:
            if event == "end":
                if element is not done:
                    self._close(element)
                self._add(element.tail)
            elif self._read_whole(element):
                walk.skip_subtree()
                done = element
            else:
                self._open(element)
        return self._flow.extract()

    def _open(self, element: Element) -> None:
        tag, (role, keeps_lines) = str(element.tag), self._around[-1]
        if tag in _BLOCKS:
            self._flow.end_paragraph(role)
        keeps_lines |= tag in ("pre", "textarea") or bool(_KEEPING_LINES.search(element.get("style", "")))
        self._around.append((_ROLES.get(tag, role), keeps_lines))
        self._flow.add({"br": "\n", "q": "“"}.get(tag, ""))
        self._add(element.text)

    def _close(self, element: Element) -> None:
        role, _ = self._around.pop()
        if element.tag == "q":
            self._flow.add("”")
        elif element.tag in _BLOCKS:
            self._flow.end_paragraph(role)

    def _add(self, text: str | None) -> None:
        if text and self._around[-1][1]:
            self._flow.add(re.sub(r"\r\n?", "\n", text).replace("\xa0", " "))
        elif text:
            text = _SPACES.sub(" ", text)
            self._flow.add(text if self._flow.wants_space else text.lstrip(" "))

    def _read_whole(self, element: Element) -> bool:
        """Deal with an element whose children are not prose, or return False."""
        tag = str(element.tag)
        if tag in _UNSEEN or self._is_hidden(element) or _is_note_mark(element):
            pass
        elif tag in _OTHER_FILES:
            self._flow.has_asides = True
        elif tag in _PICTURES:
            self._flow.add_picture()
        elif tag == "math":
            self._flow.add(equation_label(element))
        elif tag in _CODE:
            self._add_code(element)
        elif tag == "pre" and not _is_prose(element):
            self._flow.end_paragraph(self._around[-1][0])
            self._add_code(element)
            self._flow.end_paragraph()
        else:
            return False
        return True

    def _is_hidden(self, element: Element) -> bool:
        if element.get("hidden") is not None or _HIDING.search(element.get("style", "").lower()):
            return True
        # A page that hides all of itself does so only until a script has run.
        if not self._hidden_names or element.tag in ("html", "body"):
            return False
        names = [f".{name}" for name in element.get("class", "").split()] + [f"#{element.get('id')}"]
        return not self._hidden_names.isdisjoint([*names, *(f"{element.tag!s}{name}" for name in names)])

    def _add_code(self, element: Element) -> None:
        """In backticks, which protect it wherever the text goes. One within it would end that."""
        for line_break in element.iter("br"):
            line_break.text = "\n"
        code = _text_of(element).replace("`", "ˋ").replace("\r", "")
        self._flow.add(_CODE_PART.sub(lambda part: f"`{part[0]}`", code))


def _is_prose(preformatted: Element) -> bool:
    """A school's text box wraps pasted essays in `pre` too."""
    return preformatted.find(".//code") is None and reads_as_prose(_text_of(preformatted).strip())


def _is_note_mark(element: Element) -> bool:
    """A footnote's number, which links to the note."""
    if element.tag != "a" or not element.get("href", "").startswith("#"):
        return False
    return re.fullmatch(r"\[?\d{1,3}\]?", _text_of(element)) is not None and (
        element.find(".//sup") is not None
        or next(element.iterancestors("sup"), None) is not None
        or re.search("ftn|footnote", element.get("href", "")) is not None
    )
