"""Which actions a first-edition encounter offers, and when."""

from wfrpdesk.core.scene import Action, RosterRow
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions import free_dice, joining, ledger, loot
from wfrpdesk.rulesets.first.actions import attacking, care, flow, game_master, handling, moving
from wfrpdesk.rulesets.first.combat import rounds, turn_order
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.loading import out_of_shot
from wfrpdesk.rulesets.first.downtime import advancement, recovery
from wfrpdesk.rulesets.first.model import skills
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.shields import shield_in_hand
from wfrpdesk.rulesets.first.views.roster import row_of

ACTIONS = {
    action.id: action
    for action in (
        Action("attack", "Attack", "turn", attacking.attack, "A", rolls=True),
        Action("load", "Load", "turn", handling.load, "L"),
        Action("draw", "Draw", "turn", handling.draw, "D"),
        Action("first-aid", "First aid", "turn", care.attend_in_fight, "F", rolls=True),
        Action("break-free", "Break free", "turn", moving.break_free, "B", rolls=True),
        Action("put-out", "Put out fire", "turn", moving.put_out, "P"),
        Action("disarm", "Disarm", "more", attacking.disarm, rolls=True),
        Action("shelter", "Shelter behind shield", "more", moving.shelter, "S"),
        Action("drop", "Drop or pick up", "more", handling.drop, "G"),
        Action("wait", "Act later", "more", moving.wait, "W"),
        Action("break-off", "Leave the melee", "more", moving.break_off, rolls=True),
        Action("flee", "Flee", "more", moving.flee, rolls=True),
        Action("mount", "Mount or dismount", "more", moving.mount),
        Action("start", "Start the fight", "flow", flow.start),
        Action("next", "Next turn", "flow", flow.next_turn, "N", rolls=True),
        Action("end", "End the fight", "flow", flow.end_fight),
        Action("time", "Pass time", "flow", care.pass_time, "N", rolls=True),
        Action("close", "Close the encounter", "flow", flow.close),
        Action("rest", "Rest for days", "flow", care.rest, rolls=True),
        Action("test", "Roll a test", "gm", game_master.test, "T", rolls=True),
        Action("dice", "Roll dice", "gm", free_dice.dice, "R", rolls=True),
        free_dice.TABLE,
        Action("harm", "Deal damage", "gm", game_master.deal_damage, "H", rolls=True),
        Action("modifier", "Add a modifier", "gm", game_master.add_modifier, "M"),
        Action("set", "Set Wounds and conditions", "gm", game_master.set_by_hand, "C"),
        Action("attend", "Give medical attention", "gm", care.attend, "F", rolls=True),
        Action("dress", "Dress wounds", "gm", care.dress, rolls=True),
        Action("loot", "Loot or hand over", "gm", loot.loot),
        Action("gather", "Gather what was dropped", "gm", loot.gather),
        Action("wall", "Set the shield wall", "gm", moving.wall),
        Action("join", "Add combatants", "gm", joining.join, "J"),
        Action("leave", "Remove combatants", "gm", joining.leave),
        Action("hide", "Hide or reveal", "gm", joining.hide),
        Action("award", "Award XP", "gm", ledger.award),
        Action("advance", "Buy advances", "gm", advancement.advance),
        Action("career", "Change career", "gm", advancement.change_career),
        Action("side", "Change side", "gm", joining.change_side),
        Action("tie", "Settle a tie", "gm", flow.settle_tie),
        Action("resume", "Resume the fight", "gm", flow.start),
    )
}
_TOOLS = "test dice table harm modifier set loot"
_BY_PHASE = {
    phase: names.split()
    for phase, names in {
        "prepared": f"start load draw drop shelter mount {_TOOLS} wall join leave side hide tie",
        "fighting": "attack load draw first-aid break-free put-out disarm shelter drop wait break-off flee mount "
        f"end next {_TOOLS} wall join leave side hide tie",
        "aftermath": f"close time load draw drop put-out {_TOOLS} gather attend dress join leave resume",
        "ended": f"load draw drop {_TOOLS} gather attend dress award join leave resume",
        "between": f"rest time load draw drop put-out {_TOOLS} gather attend dress award advance career",
    }.items()
}


class FirstScene(Fight):
    actions, by_phase = ACTIONS, _BY_PHASE

    def finish_turn(self, table: Table) -> None:
        rounds.finish_turn(table, self)

    def next_turn(self, table: Table) -> None:
        rounds.next_turn(table, self)

    def roster_rows(self) -> list[RosterRow]:
        fighters = self.fighters if self.encounter.phase in ("between", "ended") else turn_order.in_order(self)
        return [row_of(self, fighter) for fighter in fighters]

    def suggested(self, actor: str) -> str:
        phase = self.encounter.phase
        if phase == "prepared":
            return "start" if len({fighter.state.side for fighter in self.fighters}) > 1 else "join"
        if phase == "aftermath":
            return self._in_the_aftermath()
        if phase != "fighting":
            return "test" if phase == "between" else "gather" if loot.left_lying(self) else "loot"
        fighter = self.find(actor)
        if fighter is not None and fighter is not self.acting:
            return "attack"
        if len(self.sides_standing()) < 2:
            return "end"
        return next((name for name in self._likely_actions(fighter) if self.allowed(name, actor)), "next")

    def _in_the_aftermath(self) -> str:
        """Passing a round offers treatment itself. Passing a turn does not, so treatment is suggested first."""
        if any(recovery.in_danger(each) for each in self.living()):
            return "time"
        drained = [each for each in self.living() if recovery.losing_blood(each)]
        if any(each.sheet.party for each in drained) and any(each.sheet.party for each in recovery.healers(self)):
            return "attend"
        return "time" if drained else "close"

    def _likely_actions(self, fighter: Fighter | None) -> list[str]:
        """What they would most likely do, in order."""
        if fighter is None:
            return []
        if fighter.condition("entangled"):
            return ["break-free"]
        if fighter.must_flee:
            return ["flee"]
        weapon, _ = attacking.ways_to_attack(fighter)[attacking.usual_way(fighter)]
        empty, spare = weapon.needs_loading, bool(handling.drawable(fighter))
        if weapon.missile and (empty or not weapon.missile.load_rounds) and out_of_shot(fighter.sheet, weapon.missile):
            return ["draw"]
        if empty:
            return ["draw"] if spare and self.engaged_with(fighter) and not weapon.loading else ["load"]
        unarmed = weapon.melee is not None and weapon.melee.style == "unarmed"
        return ["draw", "attack"] if unarmed and spare and not fighter.state.weapon.startswith("0:") else ["attack"]

    def applies(self, action: str, fighter: Fighter | None) -> bool:
        if action == "attend":
            return bool(care.patients(self))
        if action == "dress":
            return bool(care.wounded(self))
        if action == "gather":
            return bool(loot.left_lying(self))
        if action == "wall":
            return self.settings.shield_walls
        if fighter is None:
            return True
        match action:
            case "load":
                return bool(handling.loadable(self, fighter))
            case "draw":
                return bool(handling.drawable(fighter))
            case "drop":
                return bool(handling.movable(fighter))
            case "first-aid":
                return bool(care.patients(self))
            case "break-free":
                return fighter.condition("entangled") is not None
            case "put-out":
                return any(each.condition("burning") for each in self.living())
            case "disarm":
                return fighter.knows(skills.DISARM) or bool(self.engaged_with(fighter))
            case "shelter":
                return bool(fighter.state.stance or shield_in_hand(fighter))
            case "break-off":
                return bool(self.engaged_with(fighter))
        return True
