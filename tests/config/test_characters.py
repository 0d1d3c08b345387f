"""Names as people type and paste them."""

import re
from pathlib import Path

import pygame
import pytest

from cabinet.config import loader
from cabinet.errors import Refusal
from cabinet.ui.engine import bitmaps, raster
from cabinet.ui.engine.art import lettering
from cabinet.ui.widgets import styles
from tests.visitor import configured, profile_text

LOOKS = {
    **{f"Jo{space}Bar": "Jo Bar" for space in "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"},
    **{f"Jo{mark}Bar": "JoBar" for mark in "\u00ad\u200b\u200c\u200d\u200e\u202a\u2060\ufeff"},
    "Jo®\ufe0f": "Jo®",
    "Jo\u2011Bar": "Jo-Bar",
    "Cafe\u0301": "Café",
}


def pixels(words):
    made = bitmaps.make(lettering(words, styles.TITLE, 900, 200), 0.3)
    return made.surface.size, pygame.image.tobytes(made.surface, "RGBA")


@pytest.mark.parametrize(("name", "look"), LOOKS.items(), ids=ascii)
def test_a_real_space_or_joiner_is_kept_and_draws_as_it_should(name, look):
    raster.load_fonts()
    assert configured(changes={"machine.name": name}).machine.name == name
    assert pixels(name) == pixels(look)


@pytest.mark.parametrize(
    ("key", "text", "complaint"),
    [
        ("machine.name", "a\tb", "has a tab (U+0009)."),
        ("machine.name", "a\u2028b", "has a line break (U+2028)."),
        ("machine.name", "a\uf8ffb", "has a private-use character (U+F8FF)."),
        ("machine.name", "a\uffffb", "has a character that this release does not know (U+FFFF)."),
        ("machine.currency", "\u200b", "has nothing that shows, only the character ZERO WIDTH"),
        ("metrics.folder", "a\x1bb", "has a control character (U+001B)."),
        ("cctalk.port", "a\0b", "has a control character (U+0000)."),
    ],
    ids=ascii,
)
def test_what_is_refused_is_named(key, text, complaint):
    _, problems = loader.parse(profile_text("cctalk", {key: text}), Path())
    assert dict(problems)[key].startswith(complaint)


@pytest.mark.parametrize(
    ("line", "name"),
    [("volume\u00a0= 3", "NO-BREAK SPACE"), ("name = “Jo”", "LEFT DOUBLE QUOTATION MARK")],
)
def test_a_pasted_character_that_toml_forbids_is_named(line, name):
    with pytest.raises(Refusal, match=f"line 2.*{re.escape(name)}"):
        loader.parse(f"[machine]  # £\n{line}", Path())
