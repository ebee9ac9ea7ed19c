from pypdf import PdfReader

AWKWARD_NAMES = ['Hans / "Rat" <b>', "Bögenhafen Łucja", "Жанна & Co {} %s", "'); DROP TABLE documents; --"]


def named(campaign, name):
    return next(sheet for sheet in campaign.characters.values() if sheet.name == name)


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
