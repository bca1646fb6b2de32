"""Starts the renderer. The gridtune command runs this; see renderer.h."""

import importlib.util
import sys

UNFIT_PYTHON = 86

if __name__ == "__main__":
    if sys.hexversion < 0x03090000 or importlib.util.find_spec("jinja2") is None:
        sys.exit(UNFIT_PYTHON)

    from gridtune_render.main import main

    main(sys.argv[1], sys.argv[2:])
