"""Drawing, dropping and reloading."""

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import link, listed
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.fields import pick_item
from wfrpdesk.rulesets.common.trappings import Hand
from wfrpdesk.rulesets.fourth import abilities, advantage, weapons
from wfrpdesk.rulesets.fourth.actions.budget import FAST, FULL, costs, may_nock
from wfrpdesk.rulesets.fourth.actions.tactics import action_test
from wfrpdesk.rulesets.fourth.character import Character
from wfrpdesk.rulesets.fourth.conditions import INJURY
from wfrpdesk.rulesets.fourth.encounter import Part
from wfrpdesk.rulesets.fourth.fight import Fight
from wfrpdesk.rulesets.fourth.fighter import Fighter
from wfrpdesk.rulesets.fourth.items import NOCKED, POWDER, Item
from wfrpdesk.rulesets.fourth.rolls import take


def effort(sheet: Character, item: Item) -> Part:
    """What it takes to lay hands on it, from where it is."""
    buried = any(not container.quick for container in gear.containers_of(sheet, item))
    return "full" if buried or not gear.is_carried(sheet, item) else "fast"


def drawable(actor: Fighter) -> list[Item]:
    """Weapons first."""
    items = [item for item in actor.sheet.items if item.quantity and not (item.hand or item.broken or item.shot)]
    return sorted((item for item in items if item.place != "worn"), key=lambda item: not item.wielded)


def best_to_draw(actor: Fighter) -> Item | None:
    """The hardest-hitting melee weapon, or with no foe near a missile that is ready."""
    shooting = not actor.engaged()

    def merit(item: Item) -> tuple[int, ...]:
        assert item.weapon
        return effort(actor.sheet, item) == "fast", item.ranged, item.weapon.damage

    usable = [item for item in drawable(actor) if item.wielded and not item.is_shield]
    usable = [item for item in usable if not item.ranged or (shooting and not item.empty)]
    usable = [
        item for item in usable if weapons.wield(actor, item).usable and not weapons.out_of_shot(actor.sheet, item)
    ]
    return max((item for item in usable if item.hands == 1 or actor.can_use("both")), key=merit, default=None)


def draw(fight: Fight, actor: Fighter, form: Form) -> Deed:
    sheet, items = actor.sheet, {str(item.id): item for item in drawable(actor)}
    if not items:
        raise Refusal(f"{actor.name} has nothing else to take up.")
    labels = {key: f"{item.name} ({gear.where(sheet, item).lower()})" for key, item in items.items()}
    best = best_to_draw(actor)
    item = items[form.pick("item", "Take up", labels, str(best.id) if best else "")]
    hand = _pick_hand(actor, item, form)
    old = gear.in_the_way(sheet, item, hand) if hand else []
    stow = (
        not (old and fight.fighting)
        or form.pick("old", listed(e.name for e in old), {"stow": "Put away", "drop": "Drop"}) == "stow"
    )
    if hand and not actor.can_use(hand):
        form.object(f"{actor.name} has not the use of that hand.", INJURY)
    parting = f"{'puts away' if stow else 'drops'} {listed(each.name for each in old)} and " if old else ""
    verb = "picks up" if not gear.is_carried(sheet, item) else "draws" if item.wielded else "takes out"
    form.describe("{} {}{} {}", actor, parting, link(verb, FAST if effort(sheet, item) == "fast" else FULL), item.name)
    if fight.fighting and item.wielded and not item.is_shield:
        skill = weapons.wield(actor, item).skill
        form.preview("Advantage", "{} {} at {}", skill, link("caps it", advantage.CAP), advantage.cap_of(actor, skill))
    freeing: tuple[Part, ...] = ("fast",) if old else ()
    cost = costs(fight, actor, form, *freeing, effort(sheet, item))

    def deed(table: Table) -> None:
        cost.pay()
        for each in old:
            (gear.stow if stow else gear.drop)(each)
        if hand:
            gear.take_up(sheet, item, hand)
        else:
            (gear.wear if item.wearable else gear.stow)(item)
        actor.state.weapon = ""
        actor.repack()
        if fight.fighting:
            advantage.use(table, actor)

    return deed


def _pick_hand(actor: Fighter, item: Item, form: Form) -> Hand:
    """Something that is no weapon goes to a free hand, or else to the belt."""
    sheet = actor.sheet
    both: tuple[Hand, ...] = ("main", "off")
    hands: dict[Hand, str] = {hand: gear.hand_name(sheet, hand) for hand in both}
    free = [hand for hand in hands if actor.can_use(hand) and not gear.in_the_way(sheet, item, hand)]
    if not item.wielded:
        return free[-1] if free and not item.wearable else ""
    if gear.hand_for(item, "main") != "main":
        return gear.hand_for(item, "main")
    chosen = form.pick(
        "hand", "Hand", {str(key): name for key, name in hands.items()}, "main" if actor.can_use("main") else "off"
    )
    return "off" if chosen == "off" else "main"


def droppable(actor: Fighter) -> list[Item]:
    """What is in hand, and packs."""
    items = [item for item in actor.sheet.items if item.inside is None and item.place != "dropped"]
    return sorted((item for item in items if item.hand or item.capacity), key=lambda item: not item.hand)


def drop(fight: Fight, actor: Fighter, form: Form) -> Deed:
    item = pick_item(form, "item", "What", droppable(actor))
    stow = bool(item.hand) and form.pick("how", "How", {"drop": "Drop it", "stow": "Put it away"}) == "stow"
    form.describe("{} {} {}", actor, link("puts away" if stow else "drops", FAST), item.name)
    cost = costs(fight, actor, form, "fast")

    def deed(table: Table) -> None:
        cost.pay()
        (gear.stow if stow else gear.drop)(item)
        actor.note_load(table)

    return deed


def loadable(actor: Fighter) -> list[Item]:
    return [item for item in weapons.all_weapons(actor) if item.loaded < item.shots]


def reload(fight: Fight, actor: Fighter, form: Form) -> Deed:
    item, now = pick_item(form, "item", "Weapon", loadable(actor)), actor.state.now
    needed = item.qualities.get("Reload", 0) * fight.fighting
    quick = item.group in NOCKED and not needed and "fast" not in now.spent and may_nock(now.activities)
    if quick and fight.fighting and "full" not in now.spent:
        quick = form.pick("as", "As", {"fast": "The Fast Action", "full": "The Full Action"}) == "fast"
    test = action_test(actor, weapons.wield(actor, item).skill, "Reload")
    talents = ["Rapid Reload", *["Gunner"] * (item.group in POWDER)]
    test.passing = test.failing = [(actor.ranks[name], name, abilities.RULE) for name in talents]
    if fight.fighting and not actor.ready(item):
        form.object(f"{item.name} is not in hand.", FAST)
    if weapons.out_of_shot(actor.sheet, item):
        form.object(f"{actor.name} has no ammunition left for {item.name}.", FULL)
    form.describe("{} {} {}", actor, link("reloads", FAST if quick else FULL), item.name)
    if needed:
        form.preview("Test", "{}. It has {} of {} SL so far", test.target, item.loading, needed)
    cost = costs(fight, actor, form, "fast", doing=()) if quick else costs(fight, actor, form, "full")

    def deed(table: Table) -> None:
        cost.pay()
        now.nocked |= quick and fight.fighting
        if needed:
            now.extras.append("Reload")
            result = take(table, test, lambda result: item.loading + result.levels >= needed)
            item.loading = max(0, item.loading + result.levels)
            if item.loading < needed:
                table.sum_up(
                    "{} is {} {}: {} of {} SL", actor, link("reloading", FULL), item.name, item.loading, needed
                )
                return
        item.loaded, item.loading = item.shots, 0

    return deed
