"""What differs between two JSON objects, as a merge patch (RFC 7386): null takes a key out."""

from typing import Any

Json = dict[str, Any]


def difference(base: Json, changed: Json) -> Json:
    patch: Json = {key: None for key in base if key not in changed and base[key] is not None}
    for key, value in changed.items():
        old = base.get(key)
        if value != old:
            patch[key] = difference(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return patch


def patched(base: Json, patch: Json) -> Json:
    merged = dict(base)
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            old = base.get(key)
            merged[key] = patched(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged
