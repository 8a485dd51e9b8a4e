"""The names that OpenDocument gives to things."""

_OASIS = "urn:oasis:names:tc:opendocument:xmlns"
SPACES = {name: f"{_OASIS}:{name}:1.0" for name in ("office", "text", "table", "style", "manifest")} | {
    "draw": f"{_OASIS}:drawing:1.0",
    "fo": f"{_OASIS}:xsl-fo-compatible:1.0",
    "svg": f"{_OASIS}:svg-compatible:1.0",
    "dc": "http://purl.org/dc/elements/1.1/",
}


def odf(name: str) -> str:
    space, local = name.split(":")
    return f"{{{SPACES[space]}}}{local}"


def odf_names(names: str) -> tuple[str, ...]:
    return tuple(map(odf, names.split()))
