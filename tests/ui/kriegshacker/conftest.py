import pytest

from wfrpdesk.core.phrase import plain


@pytest.fixture
def rules():
    return "kriegshacker"


def result(gm):
    return gm.page.just_now.sentence.text(), {name: plain(spans) for name, spans in gm.page.just_now.result.lines}


def row(gm, key):
    """A player's working, and the chances beside it."""
    editors = gm.panel.declaration.fields.editors
    return editors[f"working:{key}"].plain, [share.percent for share in editors[f"odds:{key}"].odds]
