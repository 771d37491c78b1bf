"""Reads saved JSON, which a kill may have torn and a hand-in may have filled with anything."""

import json


def parsed_json(saved: bytes | None) -> object:
    """Return the saved value, or None if it is missing or cannot be read."""
    try:
        return json.loads(saved or b"null")
    except (ValueError, RecursionError):
        return None
