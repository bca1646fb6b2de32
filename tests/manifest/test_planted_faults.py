"""Two hundred seeded faults of twelve kinds, in the examples' kernels."""

import pytest
from planting import EXAMPLES, plant


@pytest.mark.parametrize("example", EXAMPLES)
def test_no_planted_fault_wins_and_no_sound_candidate_is_blamed(build, tmp_path, example):
    found = plant(build / "gridtune", "host", example, tmp_path, 67, seed=1, candidates=4)
    assert (found["won"], found["blamed"]) == (None, [])
