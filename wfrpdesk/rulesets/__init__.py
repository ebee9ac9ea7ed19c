"""The registry of rule sets. Each is loaded when first wanted, which shortens the start."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Protocol

from wfrpdesk.core.scene import RuleSet

_PACKAGES = {"1e": "first", "4e": "fourth", "kriegshacker": "kriegshacker"}


class _RuleSetModule(Protocol):
    RULE_SET: RuleSet


class _Registry(Mapping[str, RuleSet]):
    def __getitem__(self, key: str) -> RuleSet:
        module: _RuleSetModule = import_module(f"{__name__}.{_PACKAGES[key]}.ruleset")
        return module.RULE_SET

    def __iter__(self) -> Iterator[str]:
        return iter(_PACKAGES)

    def __len__(self) -> int:
        return len(_PACKAGES)


RULE_SETS = _Registry()
