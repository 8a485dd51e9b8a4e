"""XML in Word's style, and the same things in Writer's."""

from .samples import word_file, writer_file

MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"
BOUND = '<w:dataBinding w:xpath="/title" w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"/><w:text/>'
PROMPTING = "<w:showingPlcHdr/><w:text/>"
HIDDEN_STYLE = (
    '<style:style style:name="H" style:family="text">'
    '<style:text-properties text:display="none"/></style:style>'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(instruction):
    return f"{mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{mark('separate')}"


def field(instruction, result):
    return field_start(instruction) + run(result) + mark("end")


def control(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def equation(signs):
    return f'<m:oMath xmlns:m="{MATH}"><m:r><m:t>{signs}</m:t></m:r></m:oMath>'


def formula(signs):
    math = f'<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>{signs}</mi></math>'
    return f'<draw:frame text:anchor-type="as-char"><draw:object>{math}</draw:object></draw:frame>'


def ruby(word):
    guide, base = f"<w:rt>{run('guide')}</w:rt>", f"<w:rubyBase>{run(word)}</w:rubyBase>"
    return f"<w:r><w:ruby><w:rubyPr/>{guide}{base}</w:ruby></w:r>"


def writer_ruby(word):
    base = f"<text:ruby-base>{word}</text:ruby-base>"
    return f"<text:ruby>{base}<text:ruby-text>guide</text:ruby-text></text:ruby>"


def sentence_file(folder, *parts):
    """One paragraph of text and XML: a Word file if the XML is Word's, or else a Writer file."""
    if any(part.startswith(("<w:", "<m:")) for part in parts):
        content = "".join(part if part.startswith("<") else run(part) for part in parts)
        return word_file(folder / "essay.docx", paragraph(content))
    return writer_file(folder / "essay.odt", f"<text:p>{''.join(parts)}</text:p>", HIDDEN_STYLE)


def drawn_field(instruction):
    return f"{mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{mark('end')}"


def picture(name, points=12):
    size = f'<extent cx="{points * 12700}" cy="{points * 12700}"/>'
    return f'<w:r><w:drawing><inline xmlns="urn:x">{size}<blip embed="{name}"/></inline></w:drawing></w:r>'


def old_picture(name, points=12):
    shape = (
        f'<shape xmlns="urn:x" style="width:{points}pt;height:{points}pt"><imagedata id="{name}"/></shape>'
    )
    return f"<w:r><w:pict>{shape}</w:pict></w:r>"


def writer_picture(name, points=12):
    size = f'svg:width="{points}pt" svg:height="{points / 72}in"'
    image = f'<draw:image xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{name}"/>'
    return f'<draw:frame text:anchor-type="as-char" {size}>{image}</draw:frame>'


def reference_mark(end, name="ZOTERO_ITEM CSL_CITATION {} RND1"):
    return f'<text:reference-mark-{end} text:name="{name}"/>'
