"""Which actions a fourth-edition encounter offers, and when."""

from wfrpdesk.core.form import Form
from wfrpdesk.core.scene import Action, Resolver, RosterRow, Stage
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions import free_dice, joining, ledger, loot
from wfrpdesk.rulesets.fourth.actions import (
    attacking,
    care,
    casting,
    flow,
    game_master,
    handling,
    initiative,
    manoeuvres,
    moving,
    testing,
)
from wfrpdesk.rulesets.fourth.combat import magic, movement, rounds, turn_order
from wfrpdesk.rulesets.fourth.combat.fight import Fight
from wfrpdesk.rulesets.fourth.downtime import advancement, recovery
from wfrpdesk.rulesets.fourth.stats import weapons
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.views import roster

ACTIONS = {
    action.id: action
    for action in (
        Action("attack", "Attack", "turn", attacking.attack, "A", rolls=True),
        Action("move", "Move", "turn", moving.move, "W", rolls=True),
        Action("reload", "Reload", "turn", handling.reload, "L", rolls=True),
        Action("draw", "Draw", "turn", handling.draw, "D"),
        Action("cast", "Cast", "turn", casting.cast, "K", rolls=True),
        Action("break-free", "Break free", "turn", manoeuvres.break_free, "B", rolls=True),
        Action("put-out", "Put out fire", "turn", manoeuvres.put_out, "P", rolls=True),
        Action("defend", "Fight defensively", "more", manoeuvres.fight_defensively, "V"),
        Action("aim", "Aim", "more", manoeuvres.aim, "I"),
        Action("delay", "Delay", "more", initiative.delay, "Y"),
        Action("seize", "Seize the initiative", "more", initiative.seize, "S", rolls=True),
        Action("retreat", "Fighting Retreat", "more", moving.retreat, "E"),
        Action("disengage", "Disengage", "more", moving.disengage, "X", rolls=True),
        Action("flee", "Flee", "more", moving.flee, rolls=True),
        Action("grapple", "Grapple", "more", manoeuvres.grapple, rolls=True),
        Action("trick", "Use a talent", "more", manoeuvres.trick, rolls=True),
        Action("frenzy", "Frenzy", "more", manoeuvres.frenzy, rolls=True),
        Action("first-aid", "Heal someone", "more", care.first_aid, "F", rolls=True),
        Action("other", "Another test", "more", testing.other_test, "O", rolls=True),
        Action("drop", "Drop or put away", "more", handling.drop, "G"),
        Action("start", "Start the fight", "flow", flow.start, rolls=True),
        Action("next", "Next turn", "flow", flow.next_turn, "N", rolls=True),
        Action("end", "End the fight", "flow", flow.end_fight, rolls=True),
        Action("time", "Pass a round", "flow", care.pass_round, "N", rolls=True),
        Action("close", "Close the encounter", "flow", flow.close, rolls=True),
        Action("rest", "Pass days", "flow", care.rest, rolls=True),
        Action("evening", "New evening", "flow", care.new_evening),
        Action("trigger", "Trigger a delayed action", "gm", initiative.trigger, "Q", rolls=True),
        Action("test", "Roll a test", "gm", testing.test, "T", rolls=True),
        Action("dice", "Roll dice", "gm", free_dice.dice, "R", rolls=True),
        free_dice.TABLE,
        Action("harm", "Deal damage", "gm", game_master.deal_damage, "H", rolls=True),
        Action("modifier", "Add a modifier", "gm", game_master.add_modifier, "M"),
        Action("set", "Set Wounds and conditions", "gm", game_master.set_by_hand, "C"),
        Action("resolve", "Spend Resolve", "gm", game_master.spend_resolve, "U"),
        Action("fear", "Test for Fear or Terror", "gm", testing.fear, rolls=True),
        Action("heal", "Heal", "main", care.heal, "F", rolls=True),
        Action("loot", "Loot or hand over", "gm", loot.loot),
        Action("gather", "Gather what was dropped", "gm", loot.gather),
        Action("reorder", "Change the order", "gm", initiative.reorder),
        Action("join", "Add combatants", "gm", joining.join, "J"),
        Action("leave", "Remove combatants", "gm", joining.leave),
        Action("hide", "Hide or reveal", "gm", joining.hide),
        Action("award", "Award XP", "gm", ledger.award),
        Action("advance", "Buy advances", "gm", advancement.advance),
        Action("career", "Change career", "gm", advancement.change_career),
        Action("side", "Change side", "gm", joining.change_side),
        Action("resume", "Resume the fight", "gm", flow.start, rolls=True),
    )
}
_TOOLS = "test dice table harm modifier set resolve loot"
_AT_LEISURE = f"reload draw cast put-out drop {_TOOLS} gather heal"
_BY_PHASE = {
    phase: names.split()
    for phase, names in {
        "prepared": f"start reload draw drop {_TOOLS} reorder join leave side hide",
        "fighting": " ".join(action.id for action in ACTIONS.values() if action.needs_actor)
        + f" end next trigger {_TOOLS} fear reorder join leave side hide",
        "aftermath": f"close time {_AT_LEISURE} join leave resume",
        "ended": f"{_AT_LEISURE} award join leave resume",
        "between": f"evening rest time {_AT_LEISURE} award advance career",
    }.items()
}


class FourthScene(Fight):
    actions, by_phase = ACTIONS, _BY_PHASE

    def finish_turn(self, table: Table) -> None:
        rounds.finish_turn(table, self)

    def next_turn(self, table: Table) -> None:
        rounds.next_turn(table, self)

    def stages(self) -> list[Stage]:
        return roster.stages(self)

    def roster_rows(self) -> list[RosterRow]:
        fighters = turn_order.in_order(self) if self.encounter.phase in ("prepared", "fighting") else self.fighters
        return [roster.row_of(self, fighter) for fighter in fighters]

    def resolver_for(self, action: Action, actor: Fighter | None, form: Form) -> Resolver:
        encounter, parked = self.encounter, self.encounter.parked
        own_turn = actor is not None and actor is self.acting and action.needs_actor
        if own_turn and parked and (parked.action, parked.actor) == (action.id, encounter.acting):
            form.recall(parked.fields)
        carry_out = super().resolver_for(action, actor, form)
        wounds = {each: each.sheet.wounds for each in self.fighters if each.state.channelling}

        def and_disturb(table: Table) -> None:
            if own_turn and not encounter.interrupted:
                encounter.parked = None
            carry_out(table)
            for caster in [each for each in wounds if each.sheet.wounds < wounds[each] and not each.gone]:
                table.begin_if_noted("{} is hurt while channelling", caster)
                magic.disturb(table, caster)

        if actor and own_turn and not self.shooting_first:
            return initiative.unless_interrupted(self, actor, action.id, form, and_disturb)
        return and_disturb

    def suggested(self, actor: str) -> str:
        phase, parked = self.encounter.phase, self.encounter.parked
        if phase == "prepared":
            return "start" if len(self.sides()) > 1 else "join"
        if phase == "aftermath":
            return self._in_the_aftermath()
        if phase != "fighting":
            return "test" if phase == "between" else "gather" if loot.left_lying(self) else "loot"
        fighter = self.find(actor)
        if fighter is not None and fighter is not self.acting:
            return "attack"
        if len(self.sides_standing()) < 2:
            return "end"
        resumed = [parked.action] if parked and parked.actor == actor and self.applies(parked.action, fighter) else []
        return next((name for name in (*resumed, *self._likely_actions(fighter)) if self.allowed(name, actor)), "next")

    def _in_the_aftermath(self) -> str:
        party = [each for each in self.living() if each.sheet.party and recovery.in_danger(each)]
        if not party:
            return "close"
        helped = any(each.sheet.party for each in care.healers(self)) and self.allowed("heal", "")
        return "heal" if helped and recovery.needs(party[0]) else "time"

    def _likely_actions(self, fighter: Fighter | None) -> list[str]:
        """What they would most likely do, in order."""
        if fighter is None or fighter.down:
            return []
        if self.shooting_first:
            return ["attack"]
        urgent = {"prone": "move", "ablaze": "put-out", "entangled": "break-free"}
        first = [action for kind, action in urgent.items() if fighter.stacks(kind)]
        if fighter.stacks("broken"):
            return [*first, "flee" if fighter.pinned_by() else "move"]
        weapon, foe = attacking.usual_weapon(self, fighter), movement.nearest_foe(fighter)
        spare = ["draw"] * (handling.best_to_draw(fighter) is not None and "full" not in fighter.state.now.spent)
        if weapon.ranged and weapon.empty and not (fighter.engaged() or weapons.out_of_shot(fighter.sheet, weapon)):
            return [*first, "reload"]
        if weapon.ranged:
            return [*first, "attack", *spare]
        unarmed = (weapon is weapons.UNARMED or weapon.is_shield) and fighter.state.weapon != str(weapon.id)
        closing = foe is not None and not fighter.engaged() and movement.squares_between(fighter, foe) > 0
        missile = any(each.damage is not None for each in fighter.sheet.spells) and not fighter.engaged()
        strike = [*["cast"] * missile, *spare * unarmed, "attack"]
        return [*first, *strike, *["move"] * (closing and "full" not in fighter.state.now.spent)]

    def applies(self, action: str, fighter: Fighter | None) -> bool:
        match action:
            case "trigger":
                return bool(turn_order.delayers(self))
            case "resolve":
                return bool(game_master.resolute(self))
            case "fear":
                return bool(testing.fearsome(self))
            case "heal" | "first-aid":
                return bool(care.patients(self))
            case "gather":
                return bool(loot.left_lying(self))
            case "put-out":
                return any(each.stacks("ablaze") for each in self.living())
        return fighter is None or self._suits(action, fighter)

    def _suits(self, action: str, fighter: Fighter) -> bool:
        match action:
            case "reload":
                return bool(handling.loadable(fighter))
            case "draw":
                return bool(handling.drawable(fighter))
            case "drop":
                return bool(handling.droppable(fighter))
            case "cast":
                return bool(fighter.sheet.spells)
            case "aim":
                return any(item.ranged for item in weapons.all_weapons(fighter))
            case "break-free":
                return bool(fighter.stacks("entangled"))
            case "disengage":
                return bool(fighter.pinned_by())
            case "grapple":
                return bool(fighter.engaged())
            case "trick":
                return any(fighter.ranks[name] for name in manoeuvres.TRICKS)
            case "frenzy":
                return bool(fighter.ranks["Frenzy"]) and not fighter.state.frenzied
        return True
