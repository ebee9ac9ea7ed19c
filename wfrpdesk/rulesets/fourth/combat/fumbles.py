"""The fumble table, and misfires."""

from dataclasses import replace

from wfrpdesk.core.dice import D100, Dice
from wfrpdesk.core.phrase import harm, link, percentile, strong
from wfrpdesk.core.random_table import row_number
from wfrpdesk.core.table import Roll, Table
from wfrpdesk.rulesets.common.encounter.cache import cached_by_sheet
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import Location
from wfrpdesk.rulesets.fourth.combat import damage
from wfrpdesk.rulesets.fourth.combat.attack import FUMBLES, Attack
from wfrpdesk.rulesets.fourth.combat.hits import break_item
from wfrpdesk.rulesets.fourth.content.catalogue import Effect, Row
from wfrpdesk.rulesets.fourth.health.inflict import inflict
from wfrpdesk.rulesets.fourth.health.injuries import record, take_effect
from wfrpdesk.rulesets.fourth.health.wounds import lose_wounds
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.model.encounter import PARTS, Part
from wfrpdesk.rulesets.fourth.model.items import POWDER
from wfrpdesk.rulesets.fourth.stats import armour
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import Result
from wfrpdesk.rulesets.fourth.stats.weapons import WieldedWeapon


def owes_next_round(fighter: Fighter, part: Part) -> bool:
    """Whether their next one is that of the coming round."""
    now = fighter.state.now
    rooted = part == "move" and now.attacked and bool(fighter.pinned_by())
    return part in now.spent or rooted or (now.acted and not now.delayed)


def forfeit(table: Table, fighter: Fighter, part: Part, label: str, rule: str) -> None:
    later, state = owes_next_round(fighter, part), fighter.state
    spent = (state.next if later else state.now).spent
    if part not in spent:
        spent.append(part)
    table.note(label, "{} loses {} {}", fighter, "next round's" if later else "this round's", link(PARTS[part], rule))


def misfires(wielded: WieldedWeapon | None, result: Result) -> bool:
    return bool(wielded and wielded.weapon.group in POWDER and result.fumble and result.face % 2 == 0)


def fumble(table: Table, who: Fighter, wielded: WieldedWeapon | None, result: Result) -> None:
    """`wielded` is None for a Dodge."""
    if not result.fumble or who.gone:
        return
    if wielded and misfires(wielded, result):
        _misfire(table, who, wielded, result)
        return
    rows = who.tables.fumbles
    face = table.roll(
        Roll("fumble", who, "Fumble", D100, ("On the {}", link("fumble table", FUMBLES))),
        int,
        lambda face, _: ("{} rolled {}: {}", who, percentile(face), harm(rows[row_number(rows, face)].text, FUMBLES)),
    )
    row = rows[row_number(rows, face)]
    for effect in row.effects:
        _apply(table, who, wielded, row, effect, face)
    if wielded and wielded.has("Shoddy") and who.ready(wielded.item):
        break_item(table, who, wielded.item, "Shoddy")


def _apply(table: Table, who: Fighter, wielded: WieldedWeapon | None, row: Row, effect: Effect, face: int) -> None:
    match effect.do:
        case "wound":
            lose_wounds(table, who, 1)
        case "notch":
            if wielded:
                armour.damage_item(table, who, wielded.item)
        case "act_last":
            who.state.next.last = True
            table.note("Effect", "{} acts last on their side next round", who)
        case "off_balance":
            who.state.next.penalty = effect.amount
            table.note("Effect", "{} has {} on next round's action", who, harm("−10"))
        case "lose_move" | "lose_action":
            forfeit(table, who, "move" if effect.do == "lose_move" else "full", "Effect", FUMBLES)
        case "strain":
            leg: Location = "right_leg" if face % 2 else "left_leg"
            take_effect(table, who, [Effect(do="torn", amount=-10)], leg, record(who, leg, row.text))
        case "hit_ally":
            _hit_ally(table, who, wielded, face)


def one_of(table: Table, who: Fighter, people: list[Fighter], label: str) -> Fighter:
    if len(people) == 1:
        return people[0]
    hint = ("{}", ", ".join(f"{number} {each.name}" for number, each in enumerate(people, 1)))
    face = table.roll(
        Roll("whom", who, label, Dice(1, len(people)), hint),
        int,
        lambda face, _: ("Rolled {}: {}", strong(face), people[face - 1]),
    )
    return people[face - 1]


def _hit_ally(table: Table, who: Fighter, wielded: WieldedWeapon | None, face: int) -> None:
    """The units of the roll on the table are the SL."""
    near = (
        who.friends()
        if wielded and wielded.item.ranged
        else [each for each in who.melee_around() if each in who.friends()]
    )
    if not (wielded and near):
        inflict(table, who, Condition("stunned"))
        return
    ally, result = one_of(table, who, near, "Which ally"), Result(False, 0, face=face)
    table.note("Effect", "{} hits {}", who, ally)
    damage.wound(table, Attack(who, ally, wielded), result, result.units)


@cached_by_sheet
def _plain(owner: Fighter, wielded: WieldedWeapon) -> WieldedWeapon:
    return replace(wielded, qualities={})


def _misfire(table: Table, who: Fighter, wielded: WieldedWeapon, result: Result) -> None:
    table.note("Misfire", "An even fumble: the {} {}", wielded.item.name, harm("blows up", FUMBLES))
    if any(each is wielded.item for each in who.sheet.items) and wielded.weapon.group != "Explosives":
        gear.ruin(who.sheet, wielded.item)
        who.gear_changed()
    blast = Attack(who, who, _plain(who, wielded), called=gear.arm_of(who.sheet, "main"))
    damage.wound(table, blast, result, result.units)
