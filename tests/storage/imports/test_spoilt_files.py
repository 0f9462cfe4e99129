"""A file that has been spoilt at random is imported or refused, and never raises a fault."""

import json
import random

import pytest

from scripts.import_fuzz import import_spoilt, spoilt_json, spoilt_text
from tests.storage.imports import test_derived, test_foundry, test_pages, test_stat_blocks

SAMPLES = {
    **test_stat_blocks.FILES,
    **{name: test_pages.PAGES[name] for name in ("2014.txt", "2024.txt", "homebrewery.txt")},
    "extends.md": test_derived.note(test_derived.IMP, test_derived.CHIEF),
    "bestiary.json": test_derived.bestiary(test_derived.IMP, test_derived.CHIEF),
    "tracker.json": json.dumps(test_derived.TRACKER_DATA),
    "hero.json": json.dumps(test_foundry.WELL_EQUIPPED),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_spoilt_file_is_imported_or_refused(name, tmp_path):
    chance, spoil = random.Random(name), spoilt_json if name.endswith(".json") else spoilt_text
    imported = [import_spoilt(tmp_path / name, spoil(SAMPLES[name], chance)) for _ in range(40)]
    assert any(imported)
