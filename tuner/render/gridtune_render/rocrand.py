"""rocRAND's headers. Its users keep only these, so those already there are an input."""

from __future__ import annotations

import datetime
import re
from pathlib import Path

from .headers import render_extras
from .job import InputError, Job, Json, read_text
from .rocrand_header import FUNCTIONS, has_selector, parse, parse_defaults, splice_switch
from .templates import ROCRAND_CONFIG, ROCRAND_DEFAULTS, Templates

HEADERS = "*_config.hpp"
DEFAULTS_HEADER = "config_defaults.hpp"
ARCH = re.compile(r"(?<=target_arch::)\w+|\bgfx[0-9a-f]+\b|\bsm_[0-9]+\b")
AFRESH = "; --fresh starts afresh"


def generator_type(name: str) -> str:
    return "quasi" if "sobol" in name.lower() else "pseudo"


def year_of(kernel: Json, old: str) -> int:
    """That of the results, or else of the old header, so that New Year changes no header."""
    dates = max(arch["date"] for arch in kernel["architectures"])
    found = re.match(r"([0-9]{4})-", dates) or re.search(r"Copyright\D*(?:\d{4}-)?(\d{4})", old)
    return int(found[1]) if found else datetime.date.today().year


def kept_configs(path: Path, old: str, default: Json) -> dict[str, Json]:
    configs: dict[str, Json] = {}
    try:
        switches = parse(path, old) if has_selector(old) else {}
    except InputError as error:
        raise InputError(f"{error}{AFRESH}") from error
    for key, switch in switches.items():
        for arch, value in switch.values().items():
            configs.setdefault(arch, dict(default))[key] = value
    return configs


def render_generator(job: Job, templates: Templates, kernel: Json) -> None:
    path = job.paths["out"] / f"{kernel['name']}_config.hpp"
    old = "" if job.document["fresh"] else read_text(path) or ""
    configs = kept_configs(path, old, kernel["default"])
    for arch in kernel["architectures"]:
        if not re.fullmatch(r"[A-Za-z_]\w*", arch["name"]):
            raise InputError(f"{path}: {arch['name']} cannot be a target_arch enumerator")
        configs[arch["name"]] = arch["cases"][0]["config"]
    text = templates.render(
        ROCRAND_CONFIG,
        generator=kernel["name"],
        generator_type=generator_type(kernel["name"]),
        year=year_of(kernel, old),
        configs=dict(sorted(configs.items())),
        kernel=kernel,
    )
    if not has_selector(old) and (lost := set(ARCH.findall(old)) - set(ARCH.findall(text))):
        names = ", ".join(sorted(lost))
        raise InputError(f"{path}: its entries for {names} are in no form that can be kept{AFRESH}")
    job.add(path, text)


def render_defaults(job: Job, templates: Templates) -> None:
    path = job.paths["out"] / DEFAULTS_HEADER
    configs = {
        f"ROCRAND_RNG_{generator_type(name)}_{name}".upper(): kernel["default"]
        for name, kernel in job.document["kernels"].items()
    }
    if not job.document["fresh"] and not job.document["defaults_given"]:
        for name, config in parse_defaults(read_text(path) or "").items():
            if configs.get(name) != config:
                raise InputError(
                    f"{path}: {name} has other defaults than those that the results were scored "
                    f"against; name yours with --default-config-dir{AFRESH}"
                )
    job.add(path, templates.render(ROCRAND_DEFAULTS, configs=configs))


def note_new_architectures(job: Job, folder_or_file: Path, archs: set[str]) -> None:
    paths = sorted(folder_or_file.glob(HEADERS)) if folder_or_file.is_dir() else [folder_or_file]
    known = {arch for path in paths for arch in ARCH.findall(read_text(path) or "")}
    job.notices.extend(
        f"{arch} is new to the headers in {folder_or_file}: rocRAND needs an enumerator "
        f"target_arch::{arch}, and code that detects it, in config_types.hpp"
        for arch in sorted(archs - known)
    )


def render_rocrand(job: Job) -> None:
    templates = Templates(job)
    measured = [kernel for kernel in job.document["kernels"].values() if kernel["architectures"]]
    render_defaults(job, templates)
    for kernel in measured:
        render_generator(job, templates, kernel)
    render_extras(job, templates)
    archs = {arch["name"] for kernel in measured for arch in kernel["architectures"]}
    note_new_architectures(job, job.paths["out"], archs)


def required_text(path: Path) -> str:
    text = read_text(path)
    if text is None:
        raise InputError(f"{path}: there is no such header")
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise InputError(f"{path}: it must be saved as UTF-8, or its text could not be kept")
    return text


def splice_header(base: Path, new: Path) -> str:
    text, new_text = required_text(base), required_text(new)
    generator = r"generator_config_selector\s*<\s*(\w+)"
    entries = parse(new, new_text)
    if re.findall(generator, text) != re.findall(generator, new_text):
        parse(base, text)
        raise InputError(f"{new}: it is for another generator than {base}")
    for key in FUNCTIONS.values():
        text = splice_switch(text, parse(base, text)[key], entries[key].values())
    return text.replace("\n", "\r\n") if b"\r\n" in base.read_bytes() else text


def splice(job: Job) -> None:
    base, new, out = (job.paths[name] for name in ("base", "new", "out"))
    if base.is_dir() != new.is_dir():
        raise InputError(f"{base} and {new} must be two headers or two folders")
    if not new.is_dir():
        job.add(out / base.name if out.is_dir() else out, splice_header(base, new))
    elif not any(new.glob(HEADERS)):
        raise InputError(f"{new}: it has no {HEADERS}")
    else:
        names = {path.name for folder in (base, new) for path in folder.glob(HEADERS)}
        for name in sorted(names | {DEFAULTS_HEADER}):
            sources = [folder / name for folder in (base, new) if (folder / name).is_file()]
            if len(sources) == 2 and name != DEFAULTS_HEADER:
                job.add(out / name, splice_header(*sources))
            elif sources:
                job.add(out / name, required_text(sources[0]))
    note_new_architectures(
        job, base, {a for text in job.files.values() for a in ARCH.findall(text)}
    )
