"""Shortens indented JSON by putting each small list or object on one line."""

import json

WIDTH = 120


def _fold(value: object, indent: str, used: int) -> str:
    flat = json.dumps(value, ensure_ascii=False)
    if used + len(flat) <= WIDTH or not value or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        brackets, items = "[]", [(inner, item) for item in value]
    else:
        brackets, items = "{}", [(f"{inner}{json.dumps(k)}: ", item) for k, item in value.items()]
    lines = ",\n".join(head + _fold(item, inner, len(head)) for head, item in items)
    return f"{brackets[0]}\n{lines}\n{indent}{brackets[1]}"


def folded(output: str) -> str | None:
    """None unless the output is JSON with an indent of two, so that folding hides no change."""
    try:
        value = json.loads(output)
    except ValueError:
        return None
    is_indented = output == json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    return _fold(value, "", 0) + "\n" if is_indented else None
