"""Fields and objections that many actions share."""

from collections.abc import Iterable, Sequence

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import Span, counted, listed, strong
from wfrpdesk.rulesets.first.conditions import Limit, kind_of
from wfrpdesk.rulesets.first.fight import Fight
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.items import Item, Location
from wfrpdesk.rulesets.first.location import LOCATIONS, location_named
from wfrpdesk.rulesets.first.order import RULE as ORDER
from wfrpdesk.rulesets.first.profile import attacks_left


def _names(fighters: Iterable[Fighter]) -> dict[str, str]:
    return {fighter.id: fighter.name for fighter in fighters}


def pick_one(form: Form, key: str, label: str, fighters: Sequence[Fighter], default: Fighter | None) -> Fighter:
    if not fighters:
        raise Refusal("There is nobody for that.")
    chosen = form.pick(key, label, _names(fighters), default.id if default else "")
    return next(fighter for fighter in fighters if fighter.id == chosen)


def pick_any(
    form: Form,
    key: str,
    label: str,
    fighters: Sequence[Fighter],
    default: Iterable[Fighter | None],
    *,
    rare: bool = False,
) -> list[Fighter]:
    chosen = form.several(key, label, _names(fighters), [each.id for each in default if each], rare=rare)
    return [fighter for fighter in fighters if fighter.id in chosen]


def pick_item(form: Form, key: str, label: str, items: Sequence[Item]) -> Item:
    chosen = form.pick(key, label, {str(item.id): item.name for item in items})
    return next(item for item in items if str(item.id) == chosen)


def pick_location(form: Form, key: str, label: str, none: str) -> Location | None:
    options = {"": none} | {str(location): f"The {name}" for location, name in LOCATIONS.items()}
    return location_named(form.pick(key, label, options))


def someone(chosen: Sequence[object]) -> None:
    if not chosen:
        raise Refusal("Tick at least one.")


def names(fighters: Iterable[Fighter]) -> Span:
    return strong(listed(fighter.name for fighter in fighters))


def gm_modifier(form: Form, *, rare: bool) -> tuple[int, str]:
    return form.number("modifier", "Modifier", 0, -200, 200, rare=rare), form.text("reason", "Reason", rare=rare)


def takes_turn(fight: Fight, actor: Fighter, form: Form, unless: Limit = Limit.NO_ACTIONS) -> None:
    if hindrance := actor.hindrance(unless):
        form.object(*hindrance)
    if fight.fighting and actor is not fight.acting:
        form.object(f"It is not {actor.name}'s turn.", ORDER)


def free_to_move(actor: Fighter, form: Form) -> None:
    if condition := actor.pinned:
        kind = kind_of(condition)
        form.object(f"{actor.name} cannot move: {kind.label.lower()}.", kind.rule)


def costs_attacks(fight: Fight, actor: Fighter, form: Form, cost: int = 1) -> None:
    if not (fight.fighting and cost):
        return
    left = attacks_left(actor)
    if (held_back := actor.condition("parry_only", "shield_only", "floored")) and not form.objections:
        form.object(f"{actor.name} may only defend: {kind_of(held_back).label.lower()}.", kind_of(held_back).rule)
    elif actor.state.now.committed:
        form.object(f"{actor.name} {actor.state.now.committed}.", ORDER)
    elif left < cost:
        lent = " Last round's defences borrowed from this one." if actor.state.now.owed else ""
        form.object(f"That takes {counted(cost, 'attack')}, and {actor.name} has {left or 'none'} left.{lent}", ORDER)


def takes_the_round(fight: Fight, actor: Fighter, form: Form) -> None:
    takes_turn(fight, actor, form)
    now = actor.state.now
    if fight.fighting and (now.blows or now.shots):
        form.object(f"That takes a whole round, and {actor.name} has already attacked.", ORDER)
    else:
        costs_attacks(fight, actor, form)


def spend_attacks(fight: Fight, actor: Fighter, cost: int) -> None:
    actor.state.now.spent += cost if fight.fighting else 0


def spend_the_round(fight: Fight, actor: Fighter, doing: str) -> None:
    if fight.fighting:
        actor.state.now.spent += attacks_left(actor)
        actor.state.now.committed = f"has spent this round {doing}"
