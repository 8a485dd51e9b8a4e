"""The parts of a .docx file, and the names that Word gives to things."""

import posixpath
from collections.abc import Iterator

from lxml import etree

from redraft.documents.archive import Archive, Element, packed
from redraft.documents.refusals import damaged

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_TYPES = "[Content_Types].xml"


def w(name: str) -> str:
    return f"{{{WORD}}}{name}"


def make(tag: str, *children: Element, **attributes: str) -> Element:
    element = etree.Element(w(tag), {w(name): value for name, value in attributes.items()}, {"w": WORD})
    element.extend(children)
    return element


def setting(element: Element, *path: str) -> str | None:
    """The value of a property, such as `setting(paragraph, "pPr", "pStyle")`."""
    found = element.find("/".join(map(w, path)))
    return None if found is None else found.get(w("val"), "")


def is_on(element: Element, *path: str) -> bool | None:
    """A property that is on or off, or None where it is not set."""
    value = setting(element, *path)
    return None if value is None else value not in ("0", "false", "off")


def main_part(archive: Archive) -> str:
    part = related_part(archive, "", "officeDocument")
    if part is None:
        raise damaged(archive.name)
    return part


def related_part(archive: Archive, source: str, kind: str) -> str | None:
    return next(related_parts(archive, source, kind), None)


def related_parts(archive: Archive, source: str, *kinds: str) -> Iterator[str]:
    if _relations_of(source) not in archive:
        return
    for relation in archive.parse(_relations_of(source)):
        if relation.get("Type", "").rpartition("/")[2] in kinds:
            target = posixpath.join("/", posixpath.dirname(source), relation.get("Target", ""))
            part = posixpath.normpath(target).lstrip("/")
            if part in archive:
                yield part


def _relations_of(part: str) -> str:
    return posixpath.join(posixpath.dirname(part), "_rels", f"{posixpath.basename(part)}.rels")


def with_comments_part(archive: Archive, main: str) -> tuple[Element, dict[str, Element]]:
    """The root of the comments, new if need be, and all the parts to write with it."""
    if part := related_part(archive, main, "comments"):
        comments = archive.parse(part)
        return comments, {part: comments}
    part = posixpath.join(posixpath.dirname(main), "comments.xml")
    types = archive.parse(_TYPES)
    if all(entry.get("PartName") != f"/{part}" for entry in types):
        entry = {"PartName": f"/{part}", "ContentType": f"{_TYPE}.comments+xml"}
        etree.SubElement(types, f"{{{_PACKAGE}/content-types}}Override", entry)
    name = _relations_of(main)
    relations = archive.parse(name) if name in archive else etree.fromstring(_relations())
    relations[:] = [relation for relation in relations if relation.get("Type") != f"{_RELATION}/comments"]
    entry = {"Id": "rIdComments", "Type": f"{_RELATION}/comments", "Target": "comments.xml"}
    etree.SubElement(relations, f"{{{_PACKAGE}/relationships}}Relationship", entry)
    comments = make("comments")
    return comments, {part: comments, _TYPES: types, name: relations}


def _relations(**targets: str) -> str:
    entries = (
        f'<Relationship Id="{kind}" Type="{_RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items()
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(entries)}</Relationships>'


def blank() -> bytes:
    parts = {
        "document": "<w:body><w:p/></w:body>",
        "styles": '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>'
        '<w:sz w:val="24"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>'
        '<w:spacing w:after="160" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>'
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>',
        "settings": '<w:compat><w:compatSetting w:name="compatibilityMode" '
        'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
    }
    kinds = {name: name for name in parts} | {"document": "document.main"}
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}.{kinds[name]}+xml"/>' for name in parts
    )
    return packed(
        {
            _TYPES: f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
            "_rels/.rels": _relations(officeDocument="word/document.xml"),
            "word/_rels/document.xml.rels": _relations(styles="styles.xml", settings="settings.xml"),
        }
        | {f"word/{name}.xml": f'<w:{name} xmlns:w="{WORD}">{xml}</w:{name}>' for name, xml in parts.items()}
    )
