"""The zip file around a Word or Writer document. Members that we do not replace stay byte for byte."""

import io
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from lxml import etree

from redraft import limits
from redraft.documents.refusals import damaged, locked

Element = etree._Element

# Only these two unpack a bounded amount at a time, and office programs write no other.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_FAULTS = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, KeyError, ValueError, RuntimeError)


class _NoOtherFiles(etree.Resolver):
    """With `collect_ids=False`, which lets an id repeat, lxml opens any file that a DOCTYPE names."""

    def resolve(self, system_url: str | None, public_id: str | None, context: Any, /) -> Any:
        return self.resolve_string("", context)


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        # Counted before zipfile builds an object for each.
        if data.count(b"PK\x01\x02") > limits.MAX_ARCHIVE_MEMBERS:
            raise limits.TooLarge(name, f"{limits.MAX_ARCHIVE_MEMBERS:,} pictures and other parts")
        with self._reading():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._members = {member.filename: member for member in self._zip.infolist()}
        members = self._members.values()
        unpacked = sum(member.file_size for member in members)
        limits.check_size(unpacked, limits.MAX_ARCHIVE_BYTES, name, "once unpacked")
        if any(member.flag_bits & 1 for member in members):
            raise locked(name)
        if any(member.compress_type not in _METHODS for member in members):
            raise damaged(name)

    def __contains__(self, member: str) -> bool:
        return member in self._members

    def read(self, member: str) -> bytes:
        with self._reading():
            size = self._members[member].file_size
            limits.check_size(size, limits.MAX_XML_BYTES, self.name, "of text and formatting")
            # Asking for no more than the stated size keeps a false one harmless.
            with self._zip.open(member) as file:
                return file.read(size)

    def parse(self, member: str) -> Element:
        data = self.read(member)
        if data.count(b"<") + data.count(b"=") > limits.MAX_XML_TAGS:
            raise limits.TooLarge(self.name, f"{limits.MAX_XML_TAGS:,} formatting tags and attributes")
        parser = etree.XMLParser(resolve_entities=False, collect_ids=False)
        parser.resolvers.add(_NoOtherFiles())
        with self._reading():
            root = etree.fromstring(data, parser)
        if root.getroottree().docinfo.internalDTD is not None:
            raise damaged(self.name)
        etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
        return root

    def replacing(self, parts: Mapping[str, Element]) -> bytes:
        """A copy of the file with these members replaced or added."""
        output = io.BytesIO()
        with self._reading(), zipfile.ZipFile(output, "w") as copy:
            for name in self._members | dict(parts):
                member = zipfile.ZipInfo(name)
                old = self._members.get(name)
                member.compress_type = old.compress_type if old else zipfile.ZIP_DEFLATED
                with copy.open(member, "w") as target:
                    if name in parts:
                        target.write(
                            etree.tostring(
                                parts[name], encoding="UTF-8", xml_declaration=True, standalone=True
                            )
                        )
                    else:
                        with self._zip.open(name) as source:
                            shutil.copyfileobj(source, target)
        return output.getvalue()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            raise damaged(self.name) from error


def packed(members: Mapping[str, str]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            # OpenDocument wants its first member readable without unpacking.
            file.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return output.getvalue()
