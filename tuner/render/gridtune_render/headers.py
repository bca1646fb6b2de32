"""The C headers of the generators and of users' kernels, and the users' further templates."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from .conditions import add_tests
from .existing import check_losses, check_names, check_owner, word
from .job import InputError, Job, Json, read_text
from .macros import number_table
from .templates import Templates

KERNEL_TEMPLATES = {"selector": "generator_config.h.j2", "macros": "manifest_config.h.j2"}


def render_extras(job: Job, templates: Templates) -> None:
    """NAME.j2 makes NAME: once, or once per kernel if the name has KERNEL in it."""
    kernels = list(job.document["kernels"].values())
    for template in [] if job.document["defaults_only"] else templates.extras():
        name = template.removesuffix(".j2")
        if "KERNEL" not in name:
            job.add(job.paths["out"] / name, templates.render(template, kernels=kernels))
            continue
        for kernel in kernels:
            text = templates.render(template, kernel=kernel, kernels=kernels)
            job.add(job.paths["out"] / name.replace("KERNEL", kernel["name"]), text)
    templates.require_own()


def check_architectures(kernel: Json) -> None:
    names = [arch["name"] for arch in kernel["architectures"]]
    words = [word(name) for name in names]
    for parameter in kernel["parameters"]:
        if word(parameter["name"]) == "arch":
            words += [word(each) for each in parameter.get("words", [])]
    if "other" in words:
        raise InputError(f"{kernel['name']}: its header needs ARCH_OTHER for itself")
    for name in names:
        if words.count(word(name)) > 1:
            raise InputError(f"{kernel['name']}: the architecture {name} has no macro of its own")


def render_headers(job: Job) -> None:
    templates = Templates(job)
    kernels = list(job.document["kernels"].values())
    generators = [kernel for kernel in kernels if kernel["layout"] == "selector"]
    for kernel in kernels:
        if kernel["layout"] == "macros":
            check_architectures(kernel)
            number_table(kernel)
            add_tests(job, kernel)

    shipped: list[Path] = []

    def add(name: str, template: str, **variables: Any) -> None:
        path = job.paths["out"] / name
        job.add(path, templates.render(template, **variables))
        old = read_text(path) or ""
        if not templates.is_own(template):
            check_owner(path, old, job.files[path])
            shipped.append(path)
        if "kernel" in variables:
            check_losses(job, path, old, variables["kernel"])

    if generators:
        add("config_defaults.h", "config_defaults.h.j2", kernels=generators)
    for kernel in [] if job.document["defaults_only"] else kernels:
        template = KERNEL_TEMPLATES[kernel["layout"]]
        add(f"{kernel['name']}_config.h", template, kernel=kernel, kernels=kernels)
    check_names(job, shipped)
    render_extras(job, templates)
