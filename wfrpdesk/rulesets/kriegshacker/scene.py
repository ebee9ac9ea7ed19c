"""Which actions a Kriegshacker encounter offers, and how its people appear."""

from functools import partial

from wfrpdesk.core.documents import LogEntry
from wfrpdesk.core.phrase import counted, link, listed, phrase
from wfrpdesk.core.scene import Action, RosterRow, Tag
from wfrpdesk.rulesets.common.actions import free_dice, joining
from wfrpdesk.rulesets.kriegshacker.actions import referee, rolling
from wfrpdesk.rulesets.kriegshacker.combat.fight import Fight, Person
from wfrpdesk.rulesets.kriegshacker.health import harm
from wfrpdesk.rulesets.kriegshacker.views import sheet_summary

ACTIONS = {
    action.id: action
    for action in (
        Action("fight", "Fight", "main", rolling.fight, "F", rolls=True),
        Action("test", "Single roll", "main", rolling.single_roll, "T", rolls=True),
        Action("rest", "Rest", "main", referee.rest, "Z"),
        Action("end", "End the fight", "flow", rolling.end_fight),
        Action("harm", "Deal harm", "gm", referee.deal_harm, "H", rolls=True),
        Action("rest-alone", "Rest one character", "gm", referee.rest_alone),
        Action("hide", "Hide an injury by sorcery", "gm", referee.hide_injury),
        Action("set", "Set Wounds, LUCK or Corruption", "gm", referee.set_by_hand, "C"),
        Action("dice", "Roll dice", "gm", partial(free_dice.dice, usual="d6"), "R", rolls=True),
        free_dice.TABLE,
        Action("conceal", "Hide or reveal foes", "gm", joining.hide),
        Action("join", "Choose who is here", "gm", referee.choose_who_is_here, "J"),
    )
}
_AT_PEACE = "test rest harm rest-alone hide set dice table"
_BY_PHASE = {
    "prepared": f"fight {_AT_PEACE} conceal join".split(),
    "fighting": ["fight", "test", "end", "harm", "hide", "set", "dice", "table", "conceal", "join"],
    "ended": f"fight {_AT_PEACE} join".split(),
    "between": _AT_PEACE.split(),
}


class KriegshackerScene(Fight):
    actions, by_phase = ACTIONS, _BY_PHASE

    @property
    def period(self) -> str:
        encounter = self.encounter
        if encounter.phase == "ended":
            return "Won" if encounter.outcome == "won" else "Ended, unresolved"
        return "Unresolved" if self.fighting else super().period

    def result(self) -> LogEntry | None:
        return self.encounter.last

    def roster_rows(self) -> list[RosterRow]:
        return [self._standing(each) for each in self.fighters]

    def suggested(self, actor: str) -> str:
        return "fight" if self.encounter.phase in ("prepared", "fighting") else "test"

    def applies(self, action: str, actor: Person | None) -> bool:
        return action != "hide" or bool(referee.injured(self))

    def _standing(self, person: Person) -> RosterRow:
        sheet, maimed = person.sheet, harm.maimed_text(person.sheet, self.settings)
        if sheet.party:
            tags = [Tag(counted(sheet.wounds, "Wound"), "warn")] * bool(sheet.wounds)
            tags += [Tag(sheet_summary.injuries_text(sheet), "harm")] * bool(sheet.injuries)
            tags += [Tag(maimed, "harm")] * bool(maimed)
            line = f"LUCK {sheet.luck}, Corruption {sheet.corruption}"
            details = [phrase("Skills: {}", listed(f"{each.name} {each.rank}" for each in sheet.skills))] * bool(
                sheet.skills
            )
            details += [phrase("Carries: {}", "; ".join(sheet.possessions))] * bool(sheet.possessions)
            injuries = "; ".join(sheet_summary.injury_text(each) for each in sheet.injuries)
            details += [phrase("{}: {}", link("Injuries", harm.INJURY), injuries)] * bool(injuries)
        else:
            tags, line = [], sheet_summary.subtitle(sheet)
            details = [phrase("{}", sheet.notes.strip()[:300] or link("Foes never roll.", rolling.PLAYERS_ONLY))]
        return RosterRow(
            id=sheet.id,
            name=sheet.name,
            side="party" if sheet.party else "foes",
            order="",
            holding=sheet.career * sheet.party,
            health=None,
            pips=(0, 0),
            tags=(Tag("Dead or gone"),) if sheet.dead else tuple(tags),
            out=sheet.dead,
            details=details.copy,
            caption=line,
            rolls=sheet.party,
        )
