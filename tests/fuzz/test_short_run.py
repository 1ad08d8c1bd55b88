"""The same targets as the long run, with a fixed seed and without atheris."""

import random
from importlib import import_module

import pytest

from tests.fuzz import READERS

ROUNDS = 200


@pytest.mark.parametrize("reader", READERS)
def test_any_input_gives_a_match_or_a_clean_refusal(reader, tmp_path):
    target, chance = import_module(f"tests.fuzz.{reader}").TARGET, random.Random(1)
    samples = target.samples()
    read = sum(target.holds(tmp_path, target.changed(chance, chance.choice(samples))) for _ in range(ROUNDS))
    assert ROUNDS / 20 < read < ROUNDS, "the changes must get past the header, and must do harm"
