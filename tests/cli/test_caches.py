"""The caches of art and odds are only ever a short cut."""

import os
from errno import ENOMEM

import pytest

from cabinet.cli import main
from cabinet.odds.cache import solve_aside


def scribble(path):
    path.write_bytes(path.read_bytes()[:25] + b"\xff" * 99)


def make_folder(path):
    path.unlink()
    path.mkdir()


def make_loop(path):
    path.unlink()
    path.symlink_to(path.name)


@pytest.mark.slow
def test_damaged_caches_change_nothing(tmp_path, monkeypatch):
    def picture(cache):
        monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
        (tmp_path / "script").write_text(f"screenshot {tmp_path / 'x.png'}")
        assert main(["play", str(tmp_path / "script"), "--size", "400x240"]) == 0
        return (tmp_path / "x.png").read_bytes()

    sound = picture(tmp_path / "cache")
    for damage in (scribble, make_loop, make_folder):
        files = [path for path in (tmp_path / "cache").rglob("*") if not path.is_dir()]
        assert "odds.cache" in {path.name for path in files}
        assert "art" in {path.parent.name for path in files}
        for path in files:
            damage(path)
        assert picture(tmp_path / "cache") == sound
    assert picture(tmp_path / "script") == sound  # Nothing can be made under a file.


def test_with_no_room_for_a_child_the_odds_are_left_to_the_cabinet(tmp_path, monkeypatch):
    def fork():
        raise OSError(ENOMEM, os.strerror(ENOMEM))

    monkeypatch.setattr(os, "fork", fork)
    solve_aside(tmp_path, tmp_path / "settings.toml", lambda: pytest.fail("Not here."))
