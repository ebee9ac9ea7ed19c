"""A portrait or a map is kept as a JPEG of bounded size, whatever it came as."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.files import read_bytes

# Some 400 dots an inch as it is printed.
SIZE = QSize(400, 500)
MAP_SIZE = QSize(2000, 2000)
MOST_MEGAPIXELS = 60


def read_portrait(path: Path, most: QSize = SIZE) -> bytes:
    source = QBuffer()
    source.setData(read_bytes(path))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_MEGAPIXELS * 10**6:
        raise Refusal(f"{path.name} is over {MOST_MEGAPIXELS} megapixels. Use a smaller picture.")
    # Qt's own limit is too low for that many pixels at 16 bits a channel.
    QImageReader.setAllocationLimit(MOST_MEGAPIXELS * 8)
    image = reader.read() if reader.format() in (b"png", b"jpeg", b"bmp", b"gif", b"webp") else QImage()
    if image.isNull():
        raise Refusal(f"{path.name} is damaged, or is not a picture. Use a PNG or a JPEG.")
    if image.width() > most.width() or image.height() > most.height():
        image = image.scaled(most, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    paper = QImage(image.size().expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
    paper.fill(Qt.GlobalColor.white)
    with QPainter(paper) as painter:
        painter.drawImage(0, 0, image)
    result = QBuffer()
    result.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(result, QByteArray(b"jpeg")).write(paper)
    return bytes(result.data().data())


def image_of(jpeg: bytes, most: QSize = SIZE) -> QImage | None:
    """None for no portrait, or for one that cannot be read."""
    source = QBuffer()
    source.setData(jpeg)
    reader = QImageReader(source, QByteArray(b"jpeg"))
    fits = bool(jpeg) and reader.size().isValid() and reader.size().boundedTo(most) == reader.size()
    image = reader.read() if fits else QImage()
    return None if image.isNull() else image
