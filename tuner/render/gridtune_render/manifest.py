"""Lays a user's kernel out as the one table that its header holds."""

from __future__ import annotations

from typing import Any


def fits(config: dict[str, Any], parameters: list[dict[str, Any]]) -> bool:
    """Stale results may name parameters or words that the kernel no longer has."""
    return set(config) == {parameter["name"] for parameter in parameters} and all(
        config[parameter["name"]] in parameter["words"]
        if "words" in parameter
        else isinstance(config[parameter["name"]], int)
        for parameter in parameters
    )


def selector_table(kernel: dict[str, Any]) -> dict[str, Any]:
    """The manifest says what the cases and defaults are. Without it, the newest results do."""
    newest_first = sorted(kernel["architectures"], key=lambda arch: arch["date"], reverse=True)
    declarers = [kernel] if "cases" in kernel else newest_first
    parameters = declarers[0]["parameters"]
    cases = [c for each in declarers for c in each["cases"] if fits(c["default"], parameters)]
    defaults: dict[str, Any] = {}
    for case in cases:
        defaults.setdefault(case["variant"], case["default"])
    sizes = list(dict.fromkeys(case["size_class"] for case in cases))
    rows = [
        {"arch": arch["name"], **case}
        for arch in kernel["architectures"]
        for case in arch["cases"]
        if case["tuned"]
        and case["variant"] in defaults
        and case["size_class"] in sizes
        and fits(case["config"], parameters)
    ]
    return {"parameters": parameters, "defaults": defaults, "sizes": sizes, "rows": rows}
