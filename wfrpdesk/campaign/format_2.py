"""What format 2 changes in a document, whether it is in a campaign, a library or an export.

It works on stored JSON, and leaves alone whatever has not the shape that it expects. To tell a GM's changes from what
was shipped, it reads the entries as they were when format 1 was released.
"""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from wfrpdesk.core.effects.definition import id_for
from wfrpdesk.core.patch import Json, difference
from wfrpdesk.core.resources import FOLDER
from wfrpdesk.core.typed import folded

_ITEM_SECTIONS = ("weapons", "armour", "gear")
_OF_A_LEVEL = ("status", "characteristics", "skills", "talents", "trappings")
_NO_DAMAGE = {"grant": "no_damage"}
_WEAPON_EFFECTS = {
    "none": [_NO_DAMAGE],
    "fire": [_NO_DAMAGE, {"do": "inflict", "to": "foe", "condition": "ablaze", "stacks": "1+SL", "on": "hit_foe"}],
    "chill": [{"grant": "damage_die"}],
}
_FIRST_VERBS = ("test", "die", "stun", "drop_all", "drop_weapons", "drop", "break")


@cache
def _released(rules: str) -> Json:
    found: Json = json.loads((FOLDER / "migrations" / "format-1.json").read_text("utf-8"))
    return dict(found.get(rules, {}))


def objects(stored: object) -> list[Json]:
    return [each for each in stored if isinstance(each, dict)] if isinstance(stored, list) else []


def _object(stored: object) -> Json:
    return stored if isinstance(stored, dict) else {}


def _rename(stored: Json, old: str, new: str) -> None:
    if old in stored:
        stored[new] = stored.pop(old)


class Upgrade:
    """Each method alters a document in place."""

    def __init__(self, rules: object, entries: Iterable[Json] = ()) -> None:
        """`entries` are the library's, in format 1."""
        self._rules, self._released = rules, _released(str(rules))
        self._kind = "skills" if rules == "1e" else "talents"
        bodies = (_object(each.get("body")) for each in entries if each.get("shelf") == self._kind)
        self._own = {folded(str(body["name"])): self._definition(body) for body in bodies if "name" in body}

    def entry(self, stored: Json) -> None:
        _rename(stored, "shelf", "section")
        section, body = stored.get("section"), _object(stored.get("body"))
        if section == "creatures":
            self.sheet(body)
        elif section in _ITEM_SECTIONS and body:
            stored["body"] = self._item(body) | {key: body[key] for key in body.keys() & {"name"}}
        elif section == "careers" and self._rules == "4e" and body:
            level = {key: body.pop(key) for key in _OF_A_LEVEL if key in body}
            body["levels"] = [level]
        elif section == self._kind and "name" in body and self._released:
            stored["body"] = self._definition(body)

    def snapshot(self, stored: Json) -> None:
        _rename(stored, "seats", "participants")
        for sheet in objects(stored.get("sheets")):
            self.sheet(sheet)

    def encounter(self, stored: Json) -> None:
        _rename(stored, "seats", "participants")
        for state in objects(stored.get("participants")) if self._rules == "4e" else ():
            state["statuses"] = _statuses(state)
        if self._released:
            _lay_out(stored, squares=self._rules == "4e")

    def sheet(self, stored: Json) -> None:
        if isinstance(items := stored.get("items"), list):
            stored["items"] = [self._item(each) if isinstance(each, dict) else each for each in items]
        if self._rules == "4e":
            for kind in ("talents", "traits"):
                for ability in objects(stored.get(kind)):
                    self._ability(ability, kind)
        elif self._rules == "1e":
            skills = stored.get("skills")
            names = map(folded, map(str, skills)) if isinstance(skills, list) else ()
            if own := [self._own[name] for name in names if name in self._own]:
                stored["own"] = own
            for condition in objects(_object(stored.get("health")).get("conditions")):
                _steps(condition.get("then"))

    def _item(self, stored: Json) -> Json:
        if self._rules == "4e":
            stored["effects"] = _WEAPON_EFFECTS.get(str(_object(stored.get("weapon")).pop("effect", "")), [])
        for key, shipped in self._released.get("items", {}).items():
            if shipped["name"] == stored.get("kind"):
                # A key that format 1 did not have is no change.
                return {"like": key} | difference(shipped, {**shipped, **stored})
        return stored

    def _ability(self, stored: Json, kind: str) -> None:
        adds, name = stored.pop("adds", None), str(stored.get("name"))
        own = self._own.get(folded(name)) if kind == "talents" else None
        if isinstance(adds, dict):
            own = self._definition({"name": name, "adds": adds, "about": own["left"] if own else ""})
        if own:
            stored["own"] = [own]

    def _definition(self, body: Json) -> Json:
        name = str(body["name"])
        shipped = self._released.get(self._kind, {}).get(name, {"id": id_for(name)})
        effects = [each for each in shipped.get("effects", []) if each.get("on") != "profile"]
        adds = [{"on": "profile", "when": [f"stat:{stat}"], "add": n} for stat, n in _object(body.get("adds")).items()]
        known = {"kind": self._kind, "name": name, "effects": adds + effects, "left": body.get("about", "")}
        unknown = {key: value for key, value in body.items() if key not in ("name", "adds", "about")}
        return dict(shipped | known | ({"does": ""} if adds else {}) | unknown)


def _lay_out(stored: Json, *, squares: bool) -> None:
    """Format 1 had no battlefield. 4e kept each one's square along a line, and in 1e everyone was in reach."""
    if isinstance(stored.get("apart"), int):
        stored["yards_apart"] = 2 * stored.pop("apart")
    states, lines = objects(stored.get("participants")), Counter[int]()
    for state in states:
        _rename(state, "distances", "yards")
        line = state.pop("position", 0) if squares else 0
        if stored.get("phase") == "fighting" and isinstance(line, int):
            across = 2 * line + (0 if state.get("side") == "party" else 2)
            # From the middle outwards, so that the two lines face each other.
            file = lines[across] // 2 + 1 if lines[across] % 2 else -(lines[across] // 2)
            state["at"], state["placed"] = [across, 2 * file], True
            lines[across] += 1
    command = _object(_object(stored.get("pending")).get("command"))
    fields = _object(command.get("fields"))
    if command.get("action") == "side" and isinstance(fields.get("who"), str):
        fields["who"] = [fields["who"]]
    if not squares and command.get("action") in ("attack", "disarm") and "distance" not in fields:
        actor = next((each for each in states if each.get("id") == command.get("actor")), {})
        if fields.get("target") not in actor.get("engaged", ()):
            fields["yards"] = 0


def _statuses(state: Json) -> list[Json]:
    found: list[Json] = []
    for kind, until in (("frenzied", ""), ("open_guard", "turn"), ("infected", "closed")):
        if state.pop(kind, False):
            found.append({"kind": kind, "until": until})
    found += [{"kind": kind, "rounds": rounds} for kind in ("steeled", "fearless") if (rounds := state.pop(kind, 0))]
    if feint := _object(state.pop("feint", None)):
        figures = {"source": feint.get("target"), "amount": feint.get("levels"), "rounds": feint.get("rounds")}
        found.append({"kind": "feinted", **figures})
    return found


def _steps(stored: Any) -> None:
    for step in objects(stored):
        _steps(step.get("then"))
        for span in ("rounds", "hours", "weeks"):
            step[span] = step.get(span) or 0
        if step.get("do") == "test":
            _rename(step, "stat", "skill")
            _rename(step, "then", "fail")
        elif step.get("do") not in _FIRST_VERBS:
            step["condition"], step["do"] = step.get("do"), "inflict"
