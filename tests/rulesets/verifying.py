"""A cache that works every value out again on each hit, and compares."""

from dataclasses import fields, is_dataclass

from wfrpdesk.core.effects.active import Effects
from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter import cache


def content(value):
    if isinstance(value, cache.Cached):
        return value.id
    if isinstance(value, Effects):
        return [(each.effect, each.label, each.source[1:8]) for each in value.all]
    if isinstance(value, Figure):
        return value.value, sorted(term[:3] for term in value.terms)
    if is_dataclass(value):
        return [content(getattr(value, each.name)) for each in fields(value) if each.init]
    if isinstance(value, list | tuple):
        return [content(each) for each in value]
    if isinstance(value, dict):
        return {key: content(each) for key, each in value.items()}
    if hasattr(value, "effect") and hasattr(value, "source"):
        return value.effect, value.label
    # A thing's own state, such as its load, is not what was cached.
    return value.name if hasattr(value, "quantity") else value


class Verifying(dict):
    hits = 0

    def __getitem__(self, key):
        raise KeyError(key)

    def setdefault(self, key, value):
        if key in self:
            Verifying.hits += 1
            rule = key[0] if isinstance(key, tuple) else key
            assert content(self.get(key)) == content(value), f"{rule.__name__} depends on something outside its key"
        return super().setdefault(key, value)


def verify_caches(monkeypatch):
    monkeypatch.setattr(cache, "Values", Verifying)
    monkeypatch.setattr(Verifying, "hits", 0)
