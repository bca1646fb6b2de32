"""What the tests of an installed tree share."""

import os
import re
import subprocess
from pathlib import Path

CONSUMER = Path(__file__).parent / "consumer"
# Random123's known answer for Philox-4x32-10 with a zero key and counter, twice. Then its
# words with their low halves cleared, and each of those XORed with the one before.
CONSUMER_OUTPUT = """\
6627e8d5 e169c58d bc57ac4c 9b00dbd8
6627e8d5 e169c58d bc57ac4c 9b00dbd8
66270000 e1690000 bc570000 9b000000
66270000 874e0000 5d3e0000 27570000
"""
QUICK_SWEEP = (
    *("--output", "uniform_u32", "--size-class", "small"),
    *("--values", "block_size=64,256", "--values", "grid_size=1"),
)


def call(*command, status=0, env=None, **options):
    done = subprocess.run(
        list(map(str, command)),
        env=os.environ | {"OMP_WAIT_POLICY": "passive"} | (env or {}),
        capture_output=True,
        text=True,
        timeout=900,
        **options,
    )
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def cmake_build(source, folder, *options, env=None):
    call("cmake", "-S", source, "-B", folder, *options)
    call("cmake", "--build", folder, "--parallel", os.cpu_count(), env=env)


def dynamic_entries(binary, kind):
    return re.findall(rf"\({kind}\).*\[(.*)\]", call("readelf", "--dynamic", binary).stdout)


def check_consumer(program, shared, env=None):
    assert call(program, env=env).stdout == CONSUMER_OUTPUT
    assert any("gridtune" in name for name in dynamic_entries(program, "NEEDED")) == shared
