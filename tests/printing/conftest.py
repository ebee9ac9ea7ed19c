import pytest
from pypdf import PdfReader

from tests.helpers import pdf_pages
from wfrpdesk.printing.output import save_pdf


@pytest.fixture
def printed(qapp, sample, tmp_path):
    def pages(sheets, paper="a4"):
        save_pdf(sample, sheets, tmp_path / "out.pdf", paper)
        return pdf_pages(tmp_path / "out.pdf")

    return pages


def check_flow(pages, tmp_path, expected):
    """Everything is there, on numbered pages that are not blank, inside the margins."""
    text = " ".join(pages)
    assert [each for each in expected if each not in text] == []
    for count, page in enumerate(pages, 1):
        assert page.endswith(f"Page {count} of {len(pages)}") and not page.startswith("Packrat ·")
    assert ", continued" in text or len(expected) < 200
    for page in PdfReader(tmp_path / "out.pdf").pages:
        corners = []
        page.extract_text(visitor_text=lambda words, at, *_, found=corners: words.strip() and found.append(at[4:]))
        assert all(37 <= x <= page.mediabox[2] - 37 and 37 <= y <= page.mediabox[3] - 37 for x, y in corners)
