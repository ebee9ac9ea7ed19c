from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPdfWriter

from tests.helpers import pdf_pages
from wfrpdesk.printing import lettering, pages, printouts
from wfrpdesk.printing.output import save_pdf

PAPER = {"a4": (595, 842), "letter": (612, 792)}


class Press:
    """Prints to a PDF, and checks every page: all that is drawn is inside the margins, and clear of all else."""

    def __init__(self, path, monkeypatch):
        self.path, self._inked, draw = path, [], lettering.draw

        def recording(painter, baseline, text, style):
            metrics, device = QFontMetricsF(lettering.font_of(style)), painter.device()
            ink = QRectF(
                baseline.x(),
                baseline.y() - metrics.capHeight(),
                metrics.horizontalAdvance(text.rstrip()),
                metrics.capHeight() * 1.15,
            )
            dots, scale = painter.transform().mapRect(ink), 72 / device.logicalDpiX()
            assert isinstance(device, QPdfWriter)
            self._inked[-1].append(
                (QRectF(dots.topLeft() * scale, dots.size() * scale).adjusted(0.1, 0, -0.1, 0), text)
            )
            draw(painter, baseline, text, style)

        monkeypatch.setattr(lettering, "draw", recording)

    def __call__(self, job, paper="a4"):
        self._inked = [[]]
        save_pdf(pages.lay_out(job, paper), "Test", self.path, paper, lambda *_: self._inked.append([]))
        width, height = PAPER[paper]
        for page in self._inked[:-1]:
            inked = sorted(((box, text) for box, text in page if text.strip()), key=lambda each: each[0].top())
            assert len(inked) > 2, "only a footer"
            assert [text for box, text in inked if not QRectF(37, 37, width - 74, height - 74).contains(box)] == []
            for start in range(0, len(inked), 40):
                near = combinations(inked[start : start + 80], 2)
                assert [(one, other) for (box, one), (beside, other) in near if box.intersects(beside)] == []
        return pdf_pages(self.path)


@pytest.fixture
def press(qapp, tmp_path, monkeypatch):
    return Press(tmp_path / "out.pdf", monkeypatch)


@pytest.fixture
def printed(press, sample):
    return lambda sheets, paper="a4": press(printouts.sheets(sample, sheets), paper)


def check_flow(pages, expected, name="Packrat"):
    """Everything is there, on pages that say whose they are."""
    text = " ".join(pages)
    assert [each for each in expected if each not in text] == []
    for count, page in enumerate(pages, 1):
        assert page.endswith(f"Page {count} of {len(pages)}") and name in page
    assert ", continued" in text or len(expected) < 200
