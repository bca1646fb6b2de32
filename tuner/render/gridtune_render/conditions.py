"""Turns a kernel's conditions into the C that its header tests before it hands a row out."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Union

from .job import InputError, Job, Json

LARGEST = (1 << 63) - 1
NO_LIMIT = 1 << 30


@dataclass(frozen=True)
class Code:
    """A value that is known only at run time."""

    text: str
    sizes: int = 0  # how many of the problem's sizes it needs
    is_truth: bool = False


Value = Union[int, Code]  # noqa: UP007
FAULT = Code("(sound = 0)")


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


COMPARISONS = {"==": "eq", "!=": "ne", "<=": "le", ">=": "ge", "<": "lt", ">": "gt"}
PLAIN = COMPARISONS | {"&": "and_", "|": "or_", "^": "xor"}
# These have the letter by which the header's own function knows them.
CHECKED: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "+": ("+", operator.add),
    "-": ("-", operator.sub),
    "*": ("*", operator.mul),
    "/": ("/", quotient),
    "%": ("%", lambda a, b: a - b * quotient(a, b)),
    "<<": ("<", operator.lshift),
    ">>": (">", operator.rshift),
    "ceil_div()": ("c", lambda a, b: -(-a // b)),
    "min()": ("m", min),
    "max()": ("M", max),
}


def code(form: str, *operands: Value, is_truth: bool = False) -> Code:
    texts = [each.text if isinstance(each, Code) else literal(each) for each in operands]
    sizes = max(each.sizes if isinstance(each, Code) else 0 for each in operands)
    return Code(form.format(*texts), sizes, is_truth)


def literal(value: int) -> str:
    return f"({-LARGEST} - 1)" if value < -LARGEST else str(value)


def truth(value: Value) -> Value:
    if isinstance(value, int):
        return int(value != 0)
    return value if value.is_truth else code("({} != 0)", value, is_truth=True)


def number(value: Value) -> Value:
    """Compilers warn of arithmetic on the result of a comparison, unless it goes through a call."""
    is_truth = isinstance(value, Code) and value.is_truth
    return code("APPLY(&sound, '+', {}, 0)", value) if is_truth else value


def logical(word: str, a: Value, b: Value) -> Value:
    a, b, decisive = truth(a), truth(b), int(word == "||")
    if isinstance(a, int):
        return a if a == decisive else b
    if isinstance(b, int) and (b != decisive or "sound" not in a.text):
        return b if b == decisive else a
    return code(f"({{}} {word} {{}})", a, b, is_truth=True)


def checked(word: str, a: Value, b: Value) -> Value:
    letter, function = CHECKED[word]
    if isinstance(a, int) and isinstance(b, int):
        if (letter in "/%c" and b == 0) or (letter in "<>" and not 0 <= b <= 62):
            return FAULT
        result = function(a, b)
        return result if -LARGEST - 1 <= result <= LARGEST else FAULT
    if letter in "/%" and isinstance(b, int) and b > 0:
        vanishes = (letter, b) == ("%", 1) and isinstance(a, Code) and "sound" not in a.text
        return 0 if vanishes else code(f"({{}} {word} {{}})", number(a), b)
    return code(f"APPLY(&sound, '{letter}', {{}}, {{}})", a, b)


def binary(word: str, a: Value, b: Value) -> Value:
    if word in ("&&", "||"):
        return logical(word, a, b)
    if word in CHECKED:
        return checked(word, a, b)
    function = getattr(operator, PLAIN[word])
    if isinstance(a, int) and isinstance(b, int):
        return int(function(a, b))
    return code(f"({{}} {word} {{}})", number(a), number(b), is_truth=word in COMPARISONS)


def evaluate(postfix: str, names: dict[str, Value]) -> Value:
    """Works out all that does not depend on the run."""
    stack: list[Value] = []
    for word in postfix.split():
        if word in names:
            stack.append(names[word])
        elif re.fullmatch(r"-?\d{1,19}", word):
            stack.append(int(word))
        elif word.startswith("["):
            stack.append(int(word[1:-1].split(",")[stack.pop()]))  # type: ignore[index]
        elif word == "?:":
            no, yes, test = stack.pop(), stack.pop(), truth(stack.pop())
            known = isinstance(test, int)
            stack.append((yes if test else no) if known else code("({} ? {} : {})", test, yes, no))
        else:
            right = stack.pop()
            stack.append(binary(word, stack.pop(), right))
    [result] = stack
    return truth(result)


def names_for(kernel: Json, row: Json, config: Json) -> dict[str, Value]:
    arch = next(each for each in kernel["architectures"] if each["name"] == row["arch"])
    limits = {
        name: min(each[name] or NO_LIMIT for each in arch["limits"]) for name in arch["limits"][0]
    }
    units = row["compute_units"] or limits["compute_units"]
    names: dict[str, Value] = {
        **limits,
        **{f"@{each}": int(each == arch["compiler"]) for each in ("host", "cuda", "hip")},
        "is_gpu": int(arch["compiler"] != "host"),
        "compute_units": Code(f"(device.units ? (long long)device.units : {units})"),
        "@flags": Code(f"gridtune_{kernel['name']}_has_flags", is_truth=True),
    }
    for i, name in enumerate(kernel["table"]["size_names"]):
        names[name] = Code(f"sizes[{i}]", i + 1)
    for each in kernel["table"]["parameters"]:
        value = config[each["name"]]
        names[each["name"]] = each["words"].index(value) if "words" in each else value
    return names


def tests_of(kernel: Json, row: Json) -> list[str]:
    """`known` counts the sizes that the caller gave. With none, it asks about a measured size."""
    own, usual = (names_for(kernel, row, row[key]) for key in ("config", "default"))
    tests = []
    for variant, postfix in kernel["table"]["conditions"]:
        found = evaluate(postfix, own) if variant == row["variant"] else 1
        if isinstance(found, int):
            tests += [] if found else ["0"]
        elif found.sizes == 0:
            tests.append(found.text)
        elif found.sizes == 1:
            tests.append(f"(known == 0 || {found.text})")
        elif found == evaluate(postfix, usual):  # so the default would be no safer
            tests.append(f"(known < 2 || {found.text})")
        else:
            tests.append(f"(known == 0 || (known > 1 && {found.text}))")
    apply = f"gridtune_{kernel['name']}_apply("
    return list(dict.fromkeys(each.replace("APPLY(&", f"{apply}&") for each in tests))


def add_tests(job: Job, kernel: Json) -> None:
    """Gives each row of a numbered table its `tests`, and the table the text of them all."""
    table, name = kernel["table"], kernel["name"]
    conditions = table.setdefault("conditions", [])
    others = set(table.setdefault("size_names", [])[1:])
    try:
        for row in table["all_rows"]:
            row["tests"] = tests_of(kernel, row) if conditions and row["tuned"] else []
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"{name}: the conditions in its results are not valid; give its --manifest"
        ) from error
    table["tested"] = " ".join(each for row in table["all_rows"] for each in row["tests"])
    table["takes_all_sizes"] = any(others.intersection(each.split()) for _, each in conditions)
    if "known > 1" in table["tested"]:
        job.notices.append(
            f"{name}: some choices are allowed only for certain sizes besides the first, so only "
            f"gridtune_{name}_choose_for gives them"
        )
    if "_has_flags" in table["tested"]:
        job.notices.append(
            f"{name}: some choices need other compiler flags than the default does, so the lookup "
            f"gives them only to a build that defines {name.upper()}_FLAGS_PASSED"
        )
