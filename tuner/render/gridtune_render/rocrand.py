"""rocRAND's headers. Its users keep only these, so those already there are an input."""

from __future__ import annotations

import datetime
import re
from pathlib import Path

from .existing import is_rendered
from .headers import render_extras
from .job import InputError, Job, Json, read_text
from .rocrand_header import (
    FUNCTIONS,
    has_selector,
    parse,
    parse_defaults,
    splice_defaults,
    splice_switch,
)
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


def required_text(path: Path) -> str:
    """Exactly as it is, with its line endings and any BOM, so that it can be edited."""
    text = read_text(path)
    if text is None:
        raise InputError(f"{path}: there is no such header")
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise InputError(f"{path}: it must be saved as UTF-8, or its text could not be kept")
    return path.read_bytes().decode()


def old_text(job: Job, path: Path) -> str:
    return required_text(path) if path.is_file() and not job.document.get("fresh") else ""


def entries_in(path: Path, old: str) -> dict[str, Json]:
    """By architecture. An entry lacks a value that it leaves to the default."""
    configs: dict[str, Json] = {}
    try:
        switches = parse(path, old) if has_selector(old) else {}
    except InputError as error:
        raise InputError(f"{error}{AFRESH}") from error
    for key, switch in switches.items():
        for arch, value in switch.values().items():
            configs.setdefault(arch, {})[key] = value
    return configs


def header_of(job: Job, generator: str) -> Path:
    return job.paths["out"] / f"{generator}_config.hpp"


def read_entries(job: Job) -> None:
    for generator in dict.fromkeys(job.document["generators"]):
        path = header_of(job, generator)
        job.found[generator] = entries_in(path, old_text(job, path))


def check_replaceable(path: Path, old: str, own_template: bool) -> None:
    if old.strip() and not own_template and not is_rendered(old):
        raise InputError(f"{path}: it has no entries to edit, and is not gridtune's{AFRESH}")


def with_entries(path: Path, text: str, configs: dict[str, Json], default: Json) -> str:
    old = entries_in(path, text)
    for key in FUNCTIONS.values():
        changed = {
            arch: config[key]
            for arch, config in configs.items()
            if arch not in old or old[arch].get(key, default[key]) != config[key]
        }
        text = splice_switch(text, parse(path, text)[key], changed)
    return text


def render_generator(job: Job, templates: Templates, kernel: Json) -> None:
    path = header_of(job, kernel["name"])
    old = old_text(job, path)
    configs = {arch["name"]: arch["cases"][0]["config"] for arch in kernel["architectures"]}
    for arch in configs:
        if not re.fullmatch(r"[A-Za-z_]\w*", arch):
            raise InputError(f"{path}: {arch} cannot be a target_arch enumerator")
    if has_selector(old):
        templates.used.add(ROCRAND_CONFIG)
        job.add(path, with_entries(path, old, configs, kernel["default"]))
        return
    text = templates.render(
        ROCRAND_CONFIG,
        generator=kernel["name"],
        generator_type=generator_type(kernel["name"]),
        year=year_of(kernel, old),
        configs=dict(sorted(configs.items())),
        kernel=kernel,
    )
    if lost := set(ARCH.findall(old)) - set(ARCH.findall(text)):
        names = ", ".join(sorted(lost))
        raise InputError(f"{path}: its entries for {names} are in no form that can be kept{AFRESH}")
    check_replaceable(path, old, templates.is_own(ROCRAND_CONFIG))
    job.add(path, text)


def enumerator(generator: str) -> str:
    return f"ROCRAND_RNG_{generator_type(generator)}_{generator}".upper()


def render_defaults(job: Job, templates: Templates) -> None:
    path = job.paths["out"] / DEFAULTS_HEADER
    kernels = job.document["kernels"]
    configs = {enumerator(name): kernel["default"] for name, kernel in kernels.items()}
    old = old_text(job, path)
    known = parse_defaults(old)
    if not known:
        check_replaceable(path, old, templates.is_own(ROCRAND_DEFAULTS))
        job.add(path, templates.render(ROCRAND_DEFAULTS, configs=configs))
        return
    given = job.document["defaults_given"]
    for name in sorted(known.keys() & configs.keys()):
        if configs[name] != known[name] and not (given and len(known[name]) == len(FUNCTIONS)):
            advice = "write them as numbers" if given else "name yours with --default-config-dir"
            raise InputError(
                f"{path}: {name} has other defaults than those that the results were scored "
                f"against; {advice}{AFRESH}"
            )
    needed = [enumerator(name) for name in kernels if given or kernels[name]["architectures"]]
    templates.used.add(ROCRAND_DEFAULTS)
    job.add(path, splice_defaults(old, {name: configs[name] for name in needed}))


def note_new_architectures(job: Job, folder_or_file: Path, archs: set[str]) -> None:
    paths = sorted(folder_or_file.glob(HEADERS)) if folder_or_file.is_dir() else [folder_or_file]
    known = {arch for path in paths for arch in ARCH.findall(read_text(path) or "")}
    job.notices.extend(
        f"{arch} is new to the headers in {folder_or_file}: rocRAND needs an enumerator "
        f"target_arch::{arch}, and code that detects it, in config_types.hpp"
        for arch in sorted(archs - known)
        if known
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


def splice_header(base: Path, new: Path) -> str:
    text, new_text = required_text(base), required_text(new)
    generator = r"generator_config_selector\s*<\s*(\w+)"
    entries = parse(new, new_text)
    if re.findall(generator, text) != re.findall(generator, new_text):
        parse(base, text)
        raise InputError(f"{new}: it is for another generator than {base}")
    for key in FUNCTIONS.values():
        text = splice_switch(text, parse(base, text)[key], entries[key].values())
    return text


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
