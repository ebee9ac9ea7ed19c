"""The GM's ways with the pages for preparing."""

from PySide6.QtGui import QGuiApplication

ULLA = """Ulla Brandt
Race: Human
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 41 35 3 4 8 40 1 29 33 28 34 31 27
Skills: Dodge Blow, Juggling Knives
Trappings: Sword or Halberd, Shield, Old mail
"""


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.press("Ctrl+V")
    return gm.page


def build(gm, name, *searches):
    gm.press("Ctrl+Shift+E")
    gm.enter(name, *searches)
    return gm.page


def lined_up(gm, name):
    encounter = next(each for each in gm.campaign.fights() if each.name == name)
    return {
        gm.campaign.characters[participant.id].name: gm.campaign.characters[participant.id]
        for participant in gm.campaign.lined_up(encounter.id).participants
    }


def choose_in(gm, names, name):
    gm.click_index(names, names.model().index([each.name for each in names.listings].index(name), 0))


def look_up(gm, section, name=""):
    page = gm.go("Library")
    choose_in(gm, page.sections, section)
    if name:
        choose_in(gm, page.entries, name)
    return page


def add_entry(gm, section, name, **figures):
    page = look_up(gm, section)
    gm.click(page.add)
    gm.enter(name)
    gm.set(page.fields, **figures)
    return page
