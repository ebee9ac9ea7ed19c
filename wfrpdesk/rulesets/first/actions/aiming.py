"""Whom a spell or a power is aimed at, and whether it reaches."""

from dataclasses import dataclass
from math import ceil, hypot

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import TARGET, TO, Form
from wfrpdesk.core.ground import SQUARE, Marks, Point, Ring, distance
from wfrpdesk.core.phrase import Words, counted
from wfrpdesk.rulesets.common.actions.fields import pick_any, someone
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.first.actions.budget import free_to_move
from wfrpdesk.rulesets.first.combat import movement, wards
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.reaching import works_on
from wfrpdesk.rulesets.first.model.figures import NATURES, Aim
from wfrpdesk.rulesets.first.stats.fighter import Fighter

# Those of one side who stand no further apart than this are a group.
IN_A_GROUP = 2
GROUP, WHO = "group", "who"


@dataclass(slots=True)
class Aimed:
    """The first of its targets is whom it was aimed at."""

    targets: list[Fighter]
    centre: Point
    # For a title: “ on Orc”.
    words: Words = ("",)
    # The yards that they step to lay a hand on the first.
    step: int = 0

    def close_in(self, actor: Fighter) -> None:
        if self.step:
            actor.state.now.moved += self.step
            actor.battlefield.close_with(actor, self.targets[0])


def _pick(fight: Fight, actor: Fighter, aim: Aim, form: Form, *, heals: bool) -> Fighter:
    state = actor.state
    everyone = [each for each in fight.present() if each is not actor or aim.friendly or aim.at == "area"]
    if not everyone:
        raise Refusal("There is nobody for that.")

    def unlikely(each: Fighter) -> tuple[int, ...]:
        gap, friend = fight.battlefield.gap(actor, each) if fight.fighting else 0, each.state.side == state.side
        out_of_reach = aim.yards is not None and gap > (aim.yards or movement.step(actor))
        if aim.friendly:
            need = -each.sheet.health.wounds_lost if heals else 0
            return not works_on(aim, each), not friend, heals and not need, out_of_reach, need, each is not actor
        unseen = each.down or each.state.hidden
        return friend, not works_on(aim, each), unseen, out_of_reach, each.id != state.target, gap

    everyone.sort(key=lambda each: (each.state.side == state.side) != aim.friendly)
    chosen = form.pick(TARGET, "Target", {each.id: each.name for each in everyone}, min(everyone, key=unlikely).id)
    return fight.by_id[chosen]


def _group_of(fight: Fight, target: Fighter) -> list[Fighter]:
    group, rest = [target], [each for each in fight.present() if each.state.side == target.state.side and not each.down]
    for member in group:
        group += [each for each in rest if each not in group and fight.battlefield.gap(member, each) <= IN_A_GROUP]
    return group


def _on_the_line(start: Point, through: Point, aim: Aim, point: Point) -> bool:
    across, down = through[0] - start[0], through[1] - start[1]
    x, y, length = point[0] - start[0], point[1] - start[1], hypot(across, down) or 1
    along, aside = (x * across + y * down) / length, abs(x * down - y * across) / length
    return along > 0 and (aim.yards is None or along <= aim.yards) and aside <= aim.radius


def _inside(fight: Fight, centre: Point, aim: Aim) -> list[Fighter]:
    return [each for each in fight.present() if distance(centre, each.state.at, False) <= aim.radius]


def _on_the_ground(fight: Fight, actor: Fighter, spot: Point, aim: Aim, form: Form, rule: str) -> Aimed:
    yards = max(0, round(distance(actor.state.at, spot, False)) - SQUARE)
    if aim.yards is not None and yards > aim.yards:
        form.object(f"It reaches {aim.yards} yards, and that is {counted(yards, 'yard')} off.", rule)
    form.marks = Marks([Ring("Range", aim.yards)] if aim.yards else [], spot, counted(yards, "yard"), burst=aim.radius)
    open_to = [each for each in fight.present() if works_on(aim, each)]
    caught = pick_any(form, WHO, "Catches", open_to, _inside(fight, spot, aim), rare=True)
    caught.sort(key=lambda each: distance(spot, each.state.at, False))
    return Aimed(caught, spot, (" on {}", names(caught) if caught else "the ground"))


def _caught(fight: Fight, actor: Fighter, target: Fighter, aim: Aim, form: Form) -> list[Fighter]:
    """As the field has them. Outside a fight, the GM says."""
    if not fight.fighting:
        return [target] if aim.at != "around" else []
    here, there = actor.state.at, target.state.at
    if aim.at == "group":
        group = _group_of(fight, target)
        return group if group[1:] and form.flag(GROUP, f"Their group, of {len(group)}", default=True) else [target]
    if aim.at == "area":
        return _inside(fight, there, aim)
    if aim.at == "line":
        return [target, *(each for each in fight.present() if _on_the_line(here, there, aim, each.state.at))]
    return [each for each in fight.present() if aim.yards is None or fight.battlefield.gap(actor, each) <= aim.yards]


def _check_range(fight: Fight, actor: Fighter, target: Fighter, aim: Aim, form: Form, rule: str) -> int:
    """Gives the yards to step."""
    gap, step = fight.battlefield.gap(actor, target), 0
    most = aim.yards or max(movement.WITHIN_A_MELEE, movement.step(actor) - actor.state.now.moved)
    far = aim.yards is not None and gap > most
    if far:
        reach = f"It reaches {aim.yards} yards" if aim.yards else "It needs a touch"
        form.object(f"{reach}, and {target.name} is {counted(gap, 'yard')} off. Move closer first.", rule)
    elif aim.yards == 0 and gap > movement.WITHIN_A_MELEE:
        step = gap
        free_to_move(actor, form)
        if fight.engaged_with(actor):
            form.object(f"{actor.name} is engaged, and {target.name} is out of reach.", movement.RULE)
    if bar := wards.barring(actor, target):
        form.object(f"{actor.name} is barred by {bar.name}.", bar.rule)
    rings = [] if aim.yards is None else [Ring("Range" if aim.yards else "Touch", most)]
    form.marks = Marks(rings, target.state.at, counted(gap, "yard") + (": too far" if far else ""))
    return step


def take_aim(fight: Fight, actor: Fighter, aim: Aim, form: Form, rule: str, *, heals: bool = False) -> Aimed:
    if aim.at in ("self", "thing"):
        form.marks = Marks([Ring("Radius", aim.radius)] if aim.radius else [])
        return Aimed([actor], actor.state.at)
    all_round = aim.at in ("around", "all")
    target = actor if all_round else _pick(fight, actor, aim, form, heals=heals)
    if aim.at == "area" and fight.fighting and (spot := form.point(TO)):
        return _on_the_ground(fight, actor, spot, aim, form, rule)
    step = _check_range(fight, actor, target, aim, form, rule) if fight.fighting and not all_round else 0
    if all_round and aim.yards:
        form.marks = Marks([Ring("Range", aim.yards)])
    if aim.at == "one":
        if not works_on(aim, target):
            only = f"It works only on {NATURES[aim.affects]}." if aim.affects else ""
            form.object(only or f"{target.name} is immune to psychology.", rule)
        return Aimed([target], target.state.at, (" on {}", target), step)
    open_to = [each for each in fight.present() if works_on(aim, each) and (each is not actor or aim.at != "around")]
    caught = pick_any(form, WHO, "Catches", open_to, _caught(fight, actor, target, aim, form), rare=fight.fighting)
    caught.sort(key=lambda each: (each is not target, distance(target.state.at, each.state.at, False)))
    if aim.at != "area":
        if fight.fighting and not caught:
            works = f"It works only on {NATURES[aim.affects]}" if aim.affects else "It works on nobody there"
            raise Refusal(f"{works}, and so it would catch nobody.")
        someone(caught)
    if fight.fighting and aim.at in ("area", "group"):
        spread = max((ceil(distance(target.state.at, each.state.at, False)) for each in caught), default=0)
        form.marks.burst = aim.radius if aim.at == "area" else spread and spread + 1
    return Aimed(caught, target.state.at, (" on {}", names(caught or [target])), step)
