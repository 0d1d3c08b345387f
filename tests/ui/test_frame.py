"""The display list."""

from math import inf

import pytest

from cabinet.ui.engine import motion
from cabinet.ui.engine.art import Art
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box

DOT = Art.centred(10, 10)


@pytest.mark.parametrize(
    "size", [(1920, 1080), (1280, 1024), (800, 480), (1080, 1920), (2560, 1080)]
)
def test_the_stage_is_centred_and_the_backdrop_fills_the_screen(size):
    frame = Frame(size)
    frame.backdrop(())
    (backdrop,) = frame.sprites
    assert (backdrop.cx, backdrop.cy) == pytest.approx((size[0] / 2, size[1] / 2))
    assert (backdrop.art.w * frame.scale, backdrop.art.h * frame.scale) == pytest.approx(size)
    assert frame.stage.w * frame.scale <= size[0] + 1e-6
    assert frame.stage.h * frame.scale <= size[1] + 1e-6


def test_a_group_moves_turns_and_fades_its_sprites_as_one():
    frame = Frame((960, 540))
    with frame.group(100, 200, sx=0.5, angle=90, alpha=0.5):
        frame.draw(DOT, 40, 0, alpha=0.5)
    frame.draw(DOT, 40, 0)
    inside, after = frame.sprites
    assert (inside.cx, inside.cy, inside.angle, inside.alpha) == pytest.approx((50, 110, 90, 0.25))
    assert (after.cx, after.cy, after.angle, after.alpha) == (20, 0, 0, 1)


def test_only_actions_on_offer_are_targets_and_the_last_is_on_top():
    frame = Frame((1920, 1080), actions=frozenset(("stand", "card1")))
    frame.target(frame.bounds, "stand")
    frame.target(Box(0, 0, 960, 540), "card1")
    frame.target(frame.bounds, "deal")
    assert [frame.action_at(at, at) for at in (0, 0.6, 1, -1)] == ["card1", "stand", "stand", ""]


def test_a_frame_is_still_until_something_asks_for_the_next():
    frame = Frame((800, 480), now_ms=1000)
    assert frame.next_ms == inf
    assert (frame.blink_count(400), frame.next_ms) == (2, 1200)
    frame.wake_in(0)
    assert frame.next_ms == 1000


def test_a_flip_changes_side_when_the_card_is_edge_on():
    assert motion.flip(0) == (False, 1, 1)
    assert motion.flip(motion.progress(inf, 0, 100)) == (True, 1, 1)
    (was, narrow, _), (now, _, _) = motion.flip(0.499), motion.flip(0.501)
    assert (was, now) == (False, True)
    assert narrow < 0.05
