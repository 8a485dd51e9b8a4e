"""PDF files that put each line where a test says."""

import io
from importlib import resources

from fpdf import FPDF
from PIL import Image

FONT = resources.files("redraft_assets") / "fonts" / "DejaVuSans.ttf"


def new_pdf(unicode=False):
    pdf = FPDF(unit="pt")
    pdf.set_margin(72)
    if unicode:
        pdf.add_font("sans", fname=str(FONT))
    pdf.set_font("sans" if unicode else "helvetica", size=11)
    return pdf


def add_lines(pdf, text, left=72, top=90, step=14):
    for number, line in enumerate(text.split("\n")):
        pdf.text(left, top + number * step, line)


def add_photo(pdf, top=100, height=600):
    picture = io.BytesIO()
    Image.new("L", (8, 8), 128).save(picture, "PNG")
    pdf.image(picture, 60, top, 480, height)


def pdf_file(path, *pages, unicode=False):
    """A page is its lines, or None for a scan."""
    pdf = new_pdf(unicode)
    for page in pages:
        pdf.add_page()
        add_photo(pdf) if page is None else add_lines(pdf, page)
    return saved(pdf, path)


def saved(pdf, path):
    path.write_bytes(pdf.output())
    return path
