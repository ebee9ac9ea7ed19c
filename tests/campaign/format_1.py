"""Where each value of format 1 is to be found today. It is written apart from the migration, to check that."""

from wfrpdesk.core.library import Library

RENAMED = {"seats": "participants", "shelf": "section", "about": "left", "distances": "yards"}
STATUSES = ("frenzied", "open_guard", "infected", "steeled", "fearless", "feint")


def opened_entry(rules, entry):
    """With its body as the library reads it."""
    body = Library(rules.preparation.sections, [entry]).find(entry.section, entry.name) if entry.body else None
    return entry.model_dump(mode="json") | {"body": body and body.model_dump(mode="json")}


def _adds(definition):
    return {each["when"][0][5:]: each["add"] for each in definition["effects"] if each.get("on") == "profile"}


def _as_step(old):
    step = {key: value for key, value in old.items() if value}
    if old["do"] == "test":
        return {{"stat": "skill", "then": "fail"}.get(key, key): value for key, value in step.items()}
    verbs = ("die", "stun", "drop_all", "drop_weapons", "drop", "break")
    return step if old["do"] in verbs else step | {"do": "inflict", "condition": old["do"]}


def _holds_key(new, key, value):
    if key in STATUSES and "statuses" in new:
        return any(each["kind"].startswith(key) for each in new["statuses"]) == bool(value)
    if key == "apart":
        return new["yards_apart"] == 2 * value
    if key == "position" and "at" in new:
        return not new["placed"] or new["at"][0] == 2 * value + (0 if new["side"] == "party" else 2)
    if "levels" in new and key not in new:
        return holds(new["levels"][0][key], value)
    if key == "adds":
        return (_adds(new) if "effects" in new else _adds(new["own"][0]) if value is not None else None) == value
    if key == "weapon" and value and "effect" in value:
        effects = str(new["effects"])
        now = "fire" if "ablaze" in effects else "none" if "no_damage" in effects else "damage"
        return holds(new[key] | {"effect": now}, value)
    return holds(new[key if key in new else RENAMED[key]], value)


def holds(new, old):
    """Later formats may add keys, but must keep every value."""
    if isinstance(old, dict):
        return all(_holds_key(new, *pair) for pair in (_as_step(old) if "do" in old else old).items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
