"""Dresses and arms someone who has just been made."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.equipment.catalogue import Catalogue
from wfrpdesk.rulesets.common.equipment.outfit import outfit
from wfrpdesk.rulesets.common.model.trappings import Owner, Trapping

USUAL_SHOTS = 10


class Fitting(NamedTuple):
    """What a rule set says of a sheet."""

    clashes: Callable[[Any], object]
    overloaded: Callable[[Any], int]
    # Of a weapon. The highest goes in hand.
    merit: Callable[[Any, Any], tuple[int, ...]]


def issue(sheet: Owner[Any], items: Sequence[Any], catalogue: Catalogue[Any], fitting: Fitting) -> None:
    """Later things take the place of earlier ones. What cannot be carried without a penalty is kept elsewhere."""
    latest = list({item.name.casefold(): item for item in items}.values())
    for weapon in list(latest):
        if weapon.shoots and not any(each.kind in weapon.shoots for each in (*sheet.items, *latest)):
            latest.append(catalogue.make(weapon.shoots[0]).model_copy(update={"quantity": USUAL_SHOTS}))
    weapons = sorted(
        (each for each in latest if each.wielded), key=lambda each: fitting.merit(sheet, each), reverse=True
    )
    outfit(sheet, weapons)
    for piece in reversed([each for each in latest if each.armour]):
        outfit(sheet, [piece])
        if fitting.clashes(sheet):
            gear.remove(sheet, piece)
    outfit(sheet, [each for each in latest if not (each.wielded or each.armour)])
    ammunition = {kind for each in weapons for kind in each.shoots}
    loose = [each for each in sheet.items if each.place == "carried" and not (each.wielded or each.kind in ammunition)]
    loose.sort(key=_weight, reverse=True)
    _pack(sheet, [each for each in loose if not each.capacity])
    spare = sorted(
        (each for each in weapons if not (each.hand or each.shoots or each.is_shield)), key=_weight, reverse=True
    )
    _lighten(sheet, [each for each in (*loose, *spare) if _weight(each)], fitting)


def _lighten(sheet: Owner[Any], things: Sequence[Trapping], fitting: Fitting) -> None:
    """Only by as much as helps."""
    left_behind = []
    for item in things:
        if not fitting.overloaded(sheet):
            break
        if item.inside is None:
            gear.store(item)
            left_behind.append(item)
    least = fitting.overloaded(sheet) if left_behind else 0
    for item in sorted(left_behind, key=_weight):
        gear.stow(item)
        if fitting.overloaded(sheet) > least:
            gear.store(item)


def _weight(item: Trapping) -> int:
    return item.enc * item.quantity


def _pack(sheet: Owner[Any], things: Sequence[Trapping]) -> None:
    room = {each: each.capacity for each in sheet.items if each.capacity and each.place != "stored"}
    for thing in things:
        if fitting := [container for container in room if room[container] >= _weight(thing)]:
            room[container := max(fitting, key=room.__getitem__)] -= _weight(thing)
            gear.pack(sheet, thing, container)
