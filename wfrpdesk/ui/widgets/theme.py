"""Colours, fonts and icons. A theme sets its own palette, as Qt's colour schemes do nothing without a desktop."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from wfrpdesk.core.resources import FOLDER
from wfrpdesk.printing.fonts import SANS, SCRIPT, SERIF, load_fonts

ICONS = FOLDER / "icons"
SMALL, SUBTITLE, TITLE = 0.86, 1.5, 2.05


@dataclass(frozen=True)
class Colours:
    paper: str
    card: str
    field: str
    highlight: str
    ink: str
    muted: str
    faint: str
    line: str
    edge: str
    border: str
    scroll: str
    accent: str
    accent_hover: str
    accent_text: str
    sidebar: str
    plain: str
    plain_fill: str
    warn: str
    warn_fill: str
    harm: str
    harm_fill: str
    good: str
    amber: str
    steel: str
    graphite: str
    pen: str
    blood: str
    party: str
    foes: str
    others: str
    on_accent: str = "#ffffff"
    sidebar_ink: str = "#ebe3d5"
    sidebar_heading: str = "#bfab7d"


# Each colour: in the light theme, and in the dark.
_SHADES = {
    "paper": ("#f4efe6", "#1b1816"),
    "card": ("#fffdf8", "#262220"),
    "field": ("#ffffff", "#1d1a18"),
    "highlight": ("#f5ead7", "#3a3028"),
    "ink": ("#26211d", "#ece5d8"),
    "muted": ("#6b6157", "#aca192"),
    "faint": ("#a39a8d", "#71685e"),
    "line": ("#ebe4d6", "#37312c"),
    "edge": ("#ded3bf", "#403932"),
    "border": ("#c9bda6", "#5a5046"),
    "scroll": ("#b9ad98", "#5a5046"),
    "accent": ("#7b2420", "#a03a33"),
    "accent_hover": ("#962f2a", "#b8473f"),
    "accent_text": ("#7b2420", "#eb9a8c"),
    "sidebar": ("#2a2521", "#121010"),
    "plain": ("#35506e", "#b4cbe6"),
    "plain_fill": ("#e1e7ef", "#2b3746"),
    "warn": ("#6d4a05", "#f0cf84"),
    "warn_fill": ("#f7e6bd", "#453818"),
    "harm": ("#a01d15", "#ffa397"),
    "harm_fill": ("#f7dcd7", "#4b2521"),
    "good": ("#4c7a47", "#6da566"),
    "amber": ("#cf8d24", "#d9a040"),
    "steel": ("#7f93a8", "#6b87a6"),
    "graphite": ("#6f6f72", "#a4a4a8"),
    "pen": ("#16255c", "#b9c9ff"),
    "blood": ("#c4161c", "#ff5a50"),
    "party": ("#2d5c92", "#6ea3de"),
    "foes": ("#a3211a", "#e2695f"),
    "others": ("#8a7f6f", "#9a8f80"),
}
LIGHT, DARK = (Colours(**{name: shades[number] for name, shades in _SHADES.items()}) for number in (0, 1))


_applied = [LIGHT]


def colours() -> Colours:
    return _applied[0]


def colour(name: str) -> QColor:
    return QColor(getattr(_applied[0], name))


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    return QFont(_font(scale, bold))


@cache
def _font(scale: float, bold: bool) -> QFont:
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def serif(scale: float) -> QFont:
    result = font(scale)
    result.setFamilies([SERIF, SANS])
    result.setWeight(QFont.Weight.Bold)
    return result


def script(scale: float) -> QFont:
    """Handwriting."""
    result = font(scale, bold=True)
    result.setFamilies([SCRIPT, SANS])
    return result


def apply(name: str) -> None:
    """`name` is "light", "dark" or "system"."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if name == "dark" or (name == "system" and system_dark) else LIGHT
    if app.styleSheet() and chosen is colours():
        return
    if not app.styleSheet():
        load_fonts()
        app.setStyle("Fusion")
        # 13 pixels, or the system's own size if the user has made that larger.
        least = 13 * 72 / QGuiApplication.primaryScreen().logicalDotsPerInch()
        system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).pointSizeF()
        base = QFont(SANS)
        base.setPointSizeF(max(least, system * 0.88))
        app.setFont(base)
        _font.cache_clear()
    _applied[0] = chosen
    app.setPalette(_palette(chosen))
    size = app.font().pointSizeF()
    sizes = {"small": size * SMALL, "subtitle": size * SUBTITLE, "title": size * TITLE, "wounds": size * 2.9}
    sizes["huge"] = size * 4.6
    template = Template((FOLDER / "style.qss").read_text("utf-8").partition("\n")[2])
    app.setStyleSheet(template.substitute(asdict(chosen) | sizes, serif=SERIF, script=SCRIPT, icons=ICONS.as_posix()))


def _palette(chosen: Colours) -> QPalette:
    palette, role = QPalette(QColor(chosen.card), QColor(chosen.paper)), QPalette.ColorRole
    for roles, value in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.ink),
        ((role.Base, role.ToolTipBase), chosen.card),
        ((role.AlternateBase,), chosen.highlight),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Highlight, role.Accent), chosen.accent),
        ((role.HighlightedText,), "#ffffff"),
        ((role.Link, role.LinkVisited), chosen.accent_text),
        ((role.Dark,), chosen.edge),
    ):
        for each in roles:
            palette.setColor(each, QColor(value))
    return palette


def icon(name: str, ink: str = "") -> QIcon:
    return _tinted(name, ink or colours().ink, colours().faint)


@cache
def _tinted(name: str, ink: str, disabled: str) -> QIcon:
    result, drawing = QIcon(), (ICONS / f"{name}.svg").read_text("utf-8")
    for mode, tint in ((QIcon.Mode.Normal, ink), (QIcon.Mode.Disabled, disabled)):
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(drawing.replace("currentColor", tint).encode())).render(painter)
        result.addPixmap(pixmap, mode)
    return result
