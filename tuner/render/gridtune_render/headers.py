"""The C headers of the generators and of users' kernels, and the users' further templates."""

from __future__ import annotations

from .job import Job
from .manifest import selector_table
from .templates import Templates

KERNEL_TEMPLATES = {"library": "generator_config.h.j2", "manifest": "manifest_config.h.j2"}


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


def render_headers(job: Job) -> None:
    templates = Templates(job)
    out = job.paths["out"]
    kernels = list(job.document["kernels"].values())
    for kernel in kernels:
        if kernel["origin"] == "manifest":
            kernel["table"] = selector_table(kernel)
    generators = [kernel for kernel in kernels if kernel["origin"] == "library"]
    if generators:
        text = templates.render("config_defaults.h.j2", kernels=generators)
        job.add(out / "config_defaults.h", text)
    for kernel in [] if job.document["defaults_only"] else kernels:
        text = templates.render(KERNEL_TEMPLATES[kernel["origin"]], kernel=kernel, kernels=kernels)
        job.add(out / f"{kernel['name']}_config.h", text)
    render_extras(job, templates)
