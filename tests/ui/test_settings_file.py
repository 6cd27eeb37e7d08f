import random
from pathlib import Path

from tests.engine.test_readers import mistyped, with_odd_text
from ui.desktop.settings import settings

SAMPLE = (Path(__file__).parents[1] / "samples/settings-1.ini").read_text(encoding="utf-8")


def test_a_damaged_settings_file_still_gives_each_setting_its_kind(data):
    data.mkdir()
    for seed in range(60):
        damage = with_odd_text if seed % 3 else mistyped
        (data / "settings.ini").write_bytes(damage(SAMPLE, random.Random(seed)).encode())
        read = (settings.volume, settings.muted, settings.device, settings.reach)
        assert tuple(map(type, read)) == (int, bool, str, str), seed
