"""The ways in which an attack can be paid for: the Full Action, or what a talent or trait allows instead."""

from typing import NamedTuple

from wfrpdesk.rulesets.fourth.model.encounter import Part
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter

_FOR_ADVANTAGE = {"Bite": 1, "Tail": 1, "Stomp": 1, "Breath": 2}


class AttackCost(NamedTuple):
    label: str
    parts: tuple[Part, ...] = ()
    advantage: int = 0
    # What it is counted under, if a round limits it.
    extra: str = ""


FULL_ACTION = AttackCost("The Full Action", ("full",))


def attack_costs(actor: Fighter, item: Item, target: Fighter) -> dict[str, AttackCost]:
    """The Full Action, and each extra attack that is open to them now."""
    now, trait = actor.state.now, item.kind if item.natural else ""
    found = {"full": FULL_ACTION._replace(advantage=2) if trait == "Chill Grasp" else FULL_ACTION}

    def offer(extra: str, most: int, terms: str = "free", parts: tuple[Part, ...] = (), advantage: int = 0) -> None:
        if now.extras.count(extra) < most:
            found[f"{extra}:{terms}"] = AttackCost(f"{extra}, {terms}", parts, advantage, extra)

    if (points := _FOR_ADVANTAGE.get(trait)) and (trait != "Stomp" or target.size < actor.size):
        offer(trait, 1, f"for {points} Advantage", advantage=points)
    if trait == "Breath" and len(found) > 1:
        del found["full"]
    elif trait == "Breath":
        found["full"] = FULL_ACTION._replace(advantage=2)
    if trait == "Tentacles" or (trait == "Horns" and now.charged):
        offer(trait, item.quantity if trait == "Tentacles" else 1)
    if not item.ranged:
        offer("Frenzy", actor.state.frenzied)
        if now.felled and target.id not in now.struck:
            offer("Deathblow", actor.levels["WS"] // 10)
        if now.hit and actor.ranks["Furious Assault"]:
            offer("Furious Assault", 1, "for 1 Advantage", advantage=1)
            offer("Furious Assault", 1, "for the Move", ("move",))
    return found


def usual_cost(actor: Fighter, offered: dict[str, AttackCost]) -> str:
    if "full" in offered and "full" not in actor.state.now.spent:
        return "full"
    return min(offered, key=lambda key: (key == "full", offered[key].advantage, len(offered[key].parts)))
