import pytest

from cabinet.front.view import Notice, Page, Row, Scene
from cabinet.rules.offers import Offer
from cabinet.ui.engine import raster
from cabinet.ui.engine.art import Text
from cabinet.ui.screens import stage
from tests.ui.seeing import SIZES, view_of

KEYS = (Offer("paid", "Paid"),)
MISTAKE = (
    "/etc/tracs/cabinet.toml: switches.hold2 uses pin 17, as acceptor.pin does. Choose another."
)


def frame_of(screen, size=SIZES[0], now_ms=0, **shown):
    view = view_of(screen, keys=KEYS, **shown)
    return stage.compose(Scene(view=view, credit=0, now_ms=now_ms), size)


def lettering(frame):
    """Each piece of text, and the sprite that carries it."""
    return {
        layer.words: sprite
        for sprite in frame.sprites
        if sprite.art
        for layer in sprite.art.layers
        if isinstance(layer, Text)
    }


@pytest.mark.parametrize("size", SIZES)
def test_twelve_long_lines_and_an_amount_stay_clear_of_the_keys(size):
    raster.load_fonts()
    frame = frame_of(
        "tilt", size, notice=Notice("Check the settings", (MISTAKE,) * 12, 123456789, True)
    )
    [(text, sprite)] = [each for each in lettering(frame).items() if MISTAKE in each[0]]
    picture = raster.rasterise(sprite.art, sprite.scale)
    ink = picture.get_bounding_rect()
    [(key, action)] = frame.targets
    assert (text.count(MISTAKE), action) == (12, "paid")
    assert picture.get_rect().inflate(-2, -2).contains(ink)
    assert sprite.cy + picture.height / 2 < key.y


def test_an_alarm_blinks_less_than_three_times_a_second():
    now_ms, pictures = 0, []
    while now_ms < 3000:
        frame = frame_of(
            "tilt", now_ms=now_ms, notice=Notice("Door open", ("Shut it.",), alarm=True)
        )
        pictures.append(frame.sprites)
        now_ms = frame.next_ms
    assert pictures[0] != pictures[1]
    assert len(pictures) <= 9


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("selected", [0, 11, 12, 13, 59])
def test_a_long_menu_keeps_the_selected_row_in_sight(size, selected):
    rows = tuple(Row(f"Setting {number}", f"{number} cents") for number in range(60))
    shown = lettering(frame_of("menu", size, page=Page("Settings", rows, selected, "A note.")))
    label, value = shown[f"Setting {selected}"], shown[f"{selected} cents"]
    assert shown["Settings"].cy < label.cy == value.cy < shown["A note."].cy
    assert [sprite.tint for sprite in shown.values()].count(label.tint) == 2


def test_an_empty_menu_page_still_has_its_title():
    assert "History" in lettering(frame_of("menu", page=Page("History", ())))
