"""How a rule set describes an option to the rules page."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field


def setting(
    default: bool | int | str,
    title: str,
    about: str,
    rule: str,
    options: Mapping[str, str] | None = None,
    **limits: Any,
) -> Any:
    """A switch, a number with `ge` and `le`, or one of some `options`."""
    extra: dict[str, Any] = {"rule": rule, "options": dict(options or {})}
    return Field(default, title=title, description=about, json_schema_extra=extra, **limits)
