import pytest

from engine.errors import GlowlifeError
from game.storage.settings import Settings


def test_two_copies_keep_each_others_changes():
    first, second = Settings(), Settings()
    first.save({"theme": "ember", "grid": 1})
    second.save({"width": 900})
    after = Settings()
    assert (after.get("theme", ""), after.get("width", 0), after.get("grid", False)) == ("ember", 900, False)


@pytest.mark.parametrize("damage", [b"", b'{"theme": "em', b"\xff\x00", b"[]", b'{"theme": "ember"}', b"[" * 99999])
def test_a_damaged_file_is_set_aside(damage):
    Settings().save({})
    Settings().path.write_bytes(damage)
    settings = Settings()
    (aside,) = settings.path.parent.glob("*.damaged-*")
    assert (aside.read_bytes(), settings.get("theme", "neon")) == (damage, "neon")
    assert aside.name in settings.messages[0]


def test_a_later_releases_file_is_left_alone():
    Settings().save({})
    Settings().path.write_text('{"format": 2}')
    with pytest.raises(GlowlifeError, match="later"):
        Settings().save({"grid": True})
    assert Settings().path.read_text() == '{"format": 2}'
