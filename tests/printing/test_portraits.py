import struct
import zlib

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage

from wfrpdesk.campaign import edits
from wfrpdesk.core.errors import Refusal
from wfrpdesk.printing import printouts
from wfrpdesk.printing.portraits import image_of, read_portrait


def picture(path, width, height):
    image = QImage(width, height, QImage.Format_ARGB32)
    image.fill(0)
    assert image.save(str(path))
    return path


@pytest.mark.parametrize(("size", "kept"), [((4000, 3000), (400, 300)), ((60, 80), (60, 80)), ((1, 5000), (1, 500))])
def test_a_portrait_is_scaled_down_and_put_on_white(qapp, tmp_path, size, kept):
    image = image_of(read_portrait(picture(tmp_path / "a.png", *size)))
    assert (image.width(), image.height()) == kept and image.pixelColor(0, 0).lightness() > 250


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
@pytest.mark.qt_log_ignore(".*", extend=True)
def test_a_damaged_picture_is_refused(qapp, tmp_path, name):
    whole = picture(tmp_path / name, 900, 900).read_bytes()
    for data in (b"", b"Dear Hans", whole[:100]):
        (tmp_path / name).write_bytes(data)
        with pytest.raises(Refusal, match="damaged, or is not a picture"):
            read_portrait(tmp_path / name)


def test_a_jpeg_may_have_anything_after_its_end(qapp, tmp_path):
    """A phone's motion photo has a film there."""
    path = picture(tmp_path / "a.jpg", 300, 400)
    path.write_bytes(path.read_bytes() + bytes(range(256)) + b"\xff\xda and more")
    assert image_of(read_portrait(path)).width() == 300


def test_a_large_16_bit_png_is_read(qapp, tmp_path):
    image = QImage(7000, 5000, QImage.Format_RGBX64)
    image.fill("red")
    assert image.save(str(tmp_path / "a.png"), quality=80)
    kept = image_of(read_portrait(tmp_path / "a.png"))
    assert kept.width() == 400 and kept.pixelColor(9, 9).red() > 250 > 5 > kept.pixelColor(9, 9).green()


def test_a_huge_picture_is_refused_unread(qapp, tmp_path):
    whole = picture(tmp_path / "a.png", 8, 8).read_bytes()
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + whole[24:29]
    (tmp_path / "a.png").write_bytes(whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:])
    with pytest.raises(Refusal, match="megapixels"):
        read_portrait(tmp_path / "a.png")


@pytest.mark.parametrize("rules", ["1e", "4e", "kriegshacker"])
@pytest.mark.parametrize("name", ["Hans", "W" * 200])
def test_a_portrait_is_kept_in_the_campaign_and_printed(press, sample, tmp_path, name):
    jpeg = read_portrait(picture(tmp_path / "a.png", 300, 400))
    (tmp_path / "a.png").unlink()
    first, second = sample.active("party")[:2]
    sample.apply(edits.set_portrait(sample, first.model_copy(update={"name": name}), jpeg))
    sample.apply(again := edits.set_portrait(sample, second, jpeg))
    sample.apply(again.reversed())
    press(printouts.sheets(sample, sample.active("party")[:1]))
    assert len(PdfReader(press.path).pages[0].images) == 1
