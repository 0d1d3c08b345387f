"""Pixels, on the software renderer."""

import time
from contextlib import closing
from math import inf
from threading import Event

import pygame
import pytest

from cabinet.front.view import Screen
from cabinet.ui.engine import bitmaps, svg
from cabinet.ui.engine.art import Art, lettering
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import BLEED, Box
from cabinet.ui.engine.prerenderer import PreloadPlan
from cabinet.ui.screens import preload, stage
from cabinet.ui.widgets import parts, styles
from tests.ui.seeing import scene_of

SIZE = (480, 270)  # Four stage units to a pixel.
RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)
FLAG = Art.centred(
    400,
    400,
    '<rect x="-200" y="-200" width="400" height="200" fill="#ff0000"/>',
    '<rect x="-200" y="0" width="400" height="200" fill="#0000ff"/>',
)


@pytest.fixture
def open_display():
    opened = []

    def open_display(size=SIZE, rotation=0, cache=None):
        opened.append(Display(size, title="", rotation=rotation, cache=cache))
        return opened[-1]

    yield open_display
    for display in opened:
        display.close()


def colour(picture, x, y):
    return tuple(picture.get_at((x, y)))[:3]


def test_sprites_are_tinted_clipped_turned_and_added(open_display):
    frame = Frame(SIZE)
    frame.draw(FLAG, 200, 200, tint=(128, 255, 255))
    with frame.group(clip=Box(400, 200, 400, 400)):
        frame.draw(FLAG, 600, 200)
    frame.draw(FLAG, 1000, 200, angle=90)
    frame.draw(FLAG, 1400, 200)
    frame.draw(FLAG, 1400, 400, glow=True)
    picture = open_display().capture(frame)
    assert colour(picture, 50, 25) == (128, 0, 0)
    assert (colour(picture, 150, 48), colour(picture, 150, 52)) == (BLACK, BLUE)
    assert (colour(picture, 225, 50), colour(picture, 275, 50)) == (BLUE, RED)
    assert colour(picture, 350, 75) == (255, 0, 255)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_screen_shows_the_picture_turned_and_touches_match(open_display, rotation):
    display = open_display(rotation=rotation)
    frame = Frame(display.size, actions=frozenset(("flag",)))
    frame.draw(FLAG, 200, 200)
    frame.fill(Box(600, 0, 100, 300), (0, 255, 0))
    frame.target(Box(0, 0, 400, 200), "flag")
    upright = display.capture(frame)
    display.issue(frame)
    physical = display._renderer.to_surface()
    expected = pygame.transform.rotate(upright, -rotation)
    for x in range(11, SIZE[0], 20):
        for y in range(11, SIZE[1], 20):
            assert colour(physical, x, y) == colour(expected, x, y)
            action = frame.action_at(*display.point(x / SIZE[0], y / SIZE[1]))
            assert (action == "flag") == (colour(physical, x, y) == RED)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    "words", ["W" * 40, "far too many words for so small a box " * 3, "a\0b\n\nc"]
)
def test_words_shrink_to_fit_their_box(open_display, words, wrap):
    open_display()
    ink = bitmaps.make(
        lettering(words, styles.BODY, 400, 90, wrap=wrap), 1
    ).surface.get_bounding_rect()
    assert 0 < ink.width <= 402
    assert ink.height <= 100


def test_a_saved_bitmap_comes_back_the_same_and_a_damaged_one_is_made_again(open_display, tmp_path):
    open_display()
    folder, made = bitmaps.DiskCache(tmp_path), bitmaps.make(FLAG, 0.1)
    pixels = pygame.image.tobytes(made.surface, "RGBA")
    folder.save(FLAG, 0.1, made)
    (path,) = tmp_path.iterdir()
    good = path.read_bytes()
    for content in (good, b"", good[:30], good[:-9] + b"scribbled", b"\xff" * len(good)):
        path.write_bytes(content)
        assert pygame.image.tobytes(folder.load_or_make(FLAG, 0.1)[0].surface, "RGBA") == pixels


def test_a_second_launch_rasterises_nothing_of_its_first_frame(tmp_path, monkeypatch):
    monkeypatch.setattr(bitmaps, "_WORTH_SAVING_S", inf)
    made, make = [], bitmaps.make
    monkeypatch.setattr(bitmaps, "make", lambda *key: made.append(key) or make(*key))
    frame = Frame(SIZE)
    frame.draw(FLAG, 200, 200)
    for _ in range(2):
        with closing(Display(SIZE, title="", cache=tmp_path)) as display:
            display.issue(frame)
            assert display.holds(frame)
    assert len(made) == 1


def test_the_folder_is_bounded_and_need_not_be_writable(open_display, tmp_path, monkeypatch):
    open_display()
    monkeypatch.setattr(bitmaps, "FOLDER_LIMIT_BYTES", 20_000)
    made = bitmaps.make(FLAG, 0.1)
    (tmp_path / "file").touch()
    for folder in map(bitmaps.DiskCache, (tmp_path / "art", tmp_path / "file" / "art")):
        for scale in range(10):
            folder.save(FLAG, scale, made)
        folder.trim()
    assert 0 < sum(path.stat().st_size for path in (tmp_path / "art").iterdir()) <= 20_000


def test_textures_stay_within_their_limit(open_display):
    display = open_display()
    for shade in range(16):
        frame = Frame(SIZE)
        frame.draw(Art(1000, 1000, (f"<!-- {shade} -->",), opaque=True), zoom=4)
        display.capture(frame)
    assert 0.8 * display.texture_limit_bytes < display.texture_bytes <= display.texture_limit_bytes


def test_a_frame_does_not_wait_for_slow_art_but_asks_to_be_drawn_again(open_display):
    display = open_display()
    display.show(Frame(SIZE))

    def shown():
        frame = Frame(SIZE, now_ms=5)
        frame.backdrop((svg.rect(BLEED, "@red"),))
        display.show(frame)
        return frame

    assert shown().next_ms == 5
    while shown().next_ms == 5:
        time.sleep(0.001)
    assert display.holds(shown())


def test_preloading_prepares_a_spin_before_the_arm_is_pulled(open_display, cabinet):
    display, front = open_display(), cabinet.sim.cabinet.front
    cabinet.insert(100)
    cabinet.choose("slot")
    preloaded(display, cabinet)
    cabinet.sim.cabinet.touch(cabinet.sim.clock.now_ms, "deal")
    cabinet.sim.tick()
    cabinet.sim.run_for(300)
    scene = front.scene(cabinet.sim.clock.now_ms)
    assert scene.change.action == "deal"
    assert display.holds(stage.compose(scene, SIZE))


def test_a_frame_with_no_time_to_spare_still_has_every_digit(open_display, monkeypatch):
    monkeypatch.setattr("cabinet.ui.engine.display._RASTER_S_A_FRAME", -1)
    display, frame = open_display(), Frame(SIZE)
    display.show(Frame(SIZE))
    parts.number(frame, "$1.95", styles.FIGURE, Box(0, 0, 600, 100))
    display.show(frame)
    assert display.holds(frame)


def preloaded(display, cabinet):
    while display.preload(preload.plan(scene_of(cabinet), SIZE)):
        time.sleep(0.001)
    return display


def test_art_that_a_frame_lacks_is_made_before_the_rest_of_a_plan(open_display, monkeypatch):
    display, planned, needed = open_display(), Frame(SIZE), Frame(SIZE)
    display.show(Frame(SIZE))
    for size in range(10, 20):
        planned.draw(Art(size, size, (svg.circle(5, 5, 5, "@red"),)))
    needed.backdrop((svg.rect(BLEED, "@red"),))
    made, make, started, asked = [], bitmaps.make, Event(), Event()

    def held_up(art, scale):
        made.append(art)
        started.set()
        asked.wait(10)
        return make(art, scale)

    monkeypatch.setattr(bitmaps, "make", held_up)
    display.preload(plan := PreloadPlan("circles", [[planned]]))
    started.wait(10)
    display.show(needed)
    asked.set()
    while display.preload(plan):
        time.sleep(0.001)
    first, *rest = (sprite.art for sprite in planned.sprites)
    assert made == [first, needed.sprites[0].art, *rest]
    assert display.holds(needed)
    assert display.holds(planned)


def broken(*_):
    raise ZeroDivisionError


def test_a_fault_in_an_unseen_screen_is_logged_once_and_spoils_no_other(
    open_display, cabinet, monkeypatch, caplog
):
    page, drawn = stage._page, []

    def spoilt_page(name):
        drawn.append(name)
        return broken if name == Screen.HAND_PAY else page(name)

    monkeypatch.setattr(stage, "_page", spoilt_page)
    display = preloaded(open_display(), cabinet)
    pages = [screen for screen in drawn if screen != Screen.GAME]
    assert pages[pages.index(Screen.HAND_PAY) + 1 :] == [Screen.HELP, Screen.ATTRACT, Screen.MENU]
    assert display.holds(stage.compose(scene_of(cabinet), SIZE))
    cabinet.press("help")
    preloaded(display, cabinet)
    assert drawn.count(Screen.HAND_PAY) == 2
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


@pytest.mark.parametrize(
    "step", ["cabinet.ui.engine.bitmaps.make", "cabinet.ui.engine.display.Texture"]
)
def test_art_that_failed_ahead_of_need_is_made_when_it_is_shown(
    open_display, cabinet, monkeypatch, caplog, step
):
    display = open_display()
    display.show(Frame(SIZE))
    with monkeypatch.context() as patch:
        patch.setattr(step, broken)
        preloaded(display, cabinet)
    frame = stage.compose(scene_of(cabinet), SIZE)
    while not display.holds(frame):
        display.show(frame)
    assert len(caplog.records) == 1


def test_play_does_not_go_on_without_art_that_is_on_the_screen(open_display, cabinet, monkeypatch):
    display = open_display()
    display.show(frame := Frame(SIZE))
    monkeypatch.setattr(bitmaps, "make", broken)
    frame.backdrop((svg.rect(BLEED, "@red"),))
    display.show(frame)
    with pytest.raises(ZeroDivisionError):
        preloaded(display, cabinet)


def test_a_cache_that_cannot_be_searched_is_no_fault(open_display, tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError

    open_display()
    with monkeypatch.context() as patch:
        patch.setattr(type(tmp_path), "exists", refuse)
        bitmaps.DiskCache(tmp_path).save_if_missing(FLAG, 0.1)
    assert list(tmp_path.iterdir()) == []


def test_large_art_reaches_the_screen_whole_and_in_its_place(open_display):
    """It is uploaded a band at a time."""
    stripes = "".join(
        f'<rect y="{108 * n}" width="1920" height="108" fill="rgb({25 * n},0,0)"/>'
        for n in range(10)
    )
    frame = Frame((1920, 1080))
    frame.put(Art.over(Box(0, 0, 1920, 1080), stripes, opaque=True))
    picture = open_display().capture(frame)
    assert [picture.get_at((960, 108 * n + 54)).r for n in range(10)] == list(range(0, 250, 25))
