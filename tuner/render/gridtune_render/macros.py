"""Numbers the devices and configurations of a table, for a header of macros."""

from __future__ import annotations

from .job import Json


def compiler_of(arch: str) -> str:
    return "cuda" if arch.startswith("sm_") else "hip" if arch.startswith("gfx") else "host"


def list_configs(table: Json, variant: str) -> list[Json]:
    """The distinct ones: the default first, and the rest in an order that depends on them alone."""
    default = table["defaults"][variant]
    users: dict[tuple[int | str, ...], set[str]] = {}
    for row in table["all_rows"]:
        if row["variant"] == variant and row["tuned"]:
            users.setdefault(tuple(row["config"].values()), set()).add(compiler_of(row["arch"]))
    configs: list[Json] = [{"config": default, "compilers": []}]
    configs += [
        {"config": dict(zip(default, values)), "compilers": sorted(users[values])}  # noqa: B905
        for values in sorted(users)
    ]
    compiled = [each["name"] for each in table["parameters"] if not each.get("at_launch")]
    builds: dict[tuple[int | str, ...], int] = {}
    for number, each in enumerate(configs):
        key = tuple(each["config"][name] for name in compiled)
        build = builds.get(key)  # the default's, which every compiler has
        if build is None:
            build = builds.setdefault((*key, *each["compilers"]), number)
        each.update(number=number, build=build)
    return configs


def number_table(kernel: Json) -> None:
    """Adds what manifest_config.h.j2 needs besides the rows."""
    table = kernel["table"]
    table["configs"] = {variant: list_configs(table, variant) for variant in table["defaults"]}
    table["literals"] = {
        each["name"]: dict(zip(each["words"], each["literals"]))  # noqa: B905
        for each in table["parameters"]
        if "literals" in each
    }
    devices = [(arch["name"], None, None) for arch in kernel["architectures"]]
    for row in table["all_rows"]:
        device = (row["arch"], row["model"], row["compute_units"])
        if device not in devices:
            devices.append(device)
        configs = [each["config"] for each in table["configs"][row["variant"]]]
        row.update(device=devices.index(device) + 1, number=configs.index(row["config"]))
    table["models"] = [device for device in devices if device[1] is not None]

    # Architectures of one kind have the same macros. Kind 0 has the defaults.
    kinds: list[list[Json]] = [[]]
    for arch in kernel["architectures"]:
        own = [row for row in table["rows"] if row["arch"] == arch["name"]]
        tuned = [{key: row[key] for key in ("variant", "size_class", "config")} for row in own]
        if tuned not in kinds:
            kinds.append(tuned)
        arch.update(kind=kinds.index(tuned), compiler=compiler_of(arch["name"]))
