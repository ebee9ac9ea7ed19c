from pypdf import PdfReader

AWKWARD_NAMES = ['Hans / "Rat" <b>', "Bögenhafen Łucja", "Жанна & Co {} %s", "'); DROP TABLE documents; --"]


def named(campaign, name):
    return next(sheet for sheet in campaign.characters.values() if sheet.name == name)


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def rank(sheet, name):
    """Of a 4e talent or trait; 0 without it."""
    return sum(each.rank for each in (*sheet.talents, *sheet.traits) if each.name == name)
