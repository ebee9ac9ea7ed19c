"""What can be done with a character or an encounter as a whole, wherever it is listed."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from wfrpdesk.campaign import edits, library_edits, line_up
from wfrpdesk.campaign.home import file_name
from wfrpdesk.core.files import real_path
from wfrpdesk.core.library import CREATURES
from wfrpdesk.core.phrase import counted
from wfrpdesk.ui.app.controller import BUILDER, COMPARE, FORECAST, Desk
from wfrpdesk.ui.widgets.basic import add_item
from wfrpdesk.ui.widgets.files import ask_to_save
from wfrpdesk.ui.widgets.inputs import settle_typing


def comparable(desk: Desk, page: str) -> bool:
    sheet = desk.find_sheet(page)
    return bool(sheet and sheet.role != "stash" and desk.campaign.rules.forecasting.duels)


def compare_item(menu: QMenu, desk: Desk, page: str) -> None:
    if comparable(desk, page):
        add_item(menu, "Compare weapons and defences", partial(desk.page_wanted.emit, COMPARE + page), "F7")


def character_items(menu: QMenu, desk: Desk, key: str, parent: QWidget) -> None:
    sheet, shelf = desk.sheet(key), desk.campaign.book.shelves[CREATURES]
    add_item(menu, "Make a copy", partial(desk.copy, sheet))
    compare_item(menu, desk, key)
    if sheet.encounter and not sheet.party:
        add_item(menu, "Keep as an NPC", partial(_keep, desk, key))
    if sheet.role == "npc":
        add_item(menu, f"Add to the library's {shelf.title.lower()}", partial(_to_bestiary, desk, key))
    if sheet.role != "stash":
        add_item(menu, "Copy as a stat block", partial(copy_stat_block, desk, key))
    add_item(menu, "Export…", partial(export, desk, parent, key))
    add_item(menu, "Remove to the archive", partial(desk.remove, sheet))


def _keep(desk: Desk, key: str) -> None:
    name = desk.sheet(key).name
    desk.make(
        lambda campaign: edits.edit(
            campaign, f"keep {name}", desk.sheet(key), lambda sheet: setattr(sheet, "encounter", "")
        )
    )


def _to_bestiary(desk: Desk, key: str) -> None:
    if desk.make(lambda campaign: library_edits.add_creature(campaign, desk.sheet(key))):
        desk.said.emit(f"{desk.sheet(key).name} is in your library, for any encounter of any campaign.")


def copy_stat_block(desk: Desk, key: str) -> None:
    from wfrpdesk.importers.exports import stat_block

    settle_typing()
    QGuiApplication.clipboard().setText(stat_block(desk.campaign, desk.sheet(key)))
    desk.said.emit(f"{desk.sheet(key).name} is on the clipboard, as a stat block.")


def export(desk: Desk, parent: QWidget, key: str = "") -> None:
    """With no key, everyone."""
    from wfrpdesk.importers.exports import save

    settle_typing()
    campaign = desk.campaign
    sheets = [desk.sheet(key)] if key else campaign.active("party", "npc", "stash")
    if not sheets:
        desk.failed.emit("There is nobody to export yet.")
        return

    def write(path: Path) -> None:
        if desk.attempt(lambda: save(campaign, sheets, path)):
            desk.said.emit(f"Exported {counted(len(sheets), 'character')} to {path.name}.")

    name = file_name(sheets[0].name if key else campaign.name)
    ask_to_save(parent, "Export", real_path(campaign.path).parent / f"{name}.json", write)


def encounter_items(menu: QMenu, desk: Desk, key: str) -> None:
    encounter = desk.campaign.encounters[key]
    if encounter.phase in ("prepared", "fighting"):
        add_item(menu, "Forecast", partial(desk.page_wanted.emit, FORECAST + key), "F7")
    if encounter.phase != "prepared":
        add_item(menu, "Reset the foes, and start again", partial(desk.make, partial(line_up.reset, key=key)))
    elif desk.page != BUILDER + key:
        add_item(menu, "Change the line-up", partial(desk.page_wanted.emit, BUILDER + key))
    add_item(menu, "Make a copy", partial(_copy, desk, key, rehearse=False))
    if not encounter.rehearsal:
        add_item(menu, "Rehearse on copies", partial(_copy, desk, key, rehearse=True))
    add_item(menu, "Remove to the archive", partial(desk.remove, encounter))


def _copy(desk: Desk, key: str, *, rehearse: bool) -> None:
    settle_typing()
    change, new = line_up.copy(desk.campaign, key, rehearse=rehearse)
    if not rehearse:
        desk.create(change, BUILDER + new)
    elif desk.make(lambda _: change):
        desk.page_wanted.emit(new)
