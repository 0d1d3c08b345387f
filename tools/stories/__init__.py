"""What goes on each contact sheet. A story plays the cabinet, and yields the moments to keep."""

from collections.abc import Callable

from tools.stories import reels, stick, tables, teacher, trips, variants, venues
from tools.stories.cabinet_pages import books, extremes, menu, notices, panel, trainer
from tools.stories.front_pages import attract, pages
from tools.stories.machines import slot, video_poker
from tools.stories.modes import event, redemption
from tools.stories.shots import Story

STORIES: dict[str, Callable[[], Story]] = {
    "slot": slot,
    "video-poker": video_poker,
    "teacher": teacher.teacher,
    "teacher-limits": teacher.teacher_limits,
    "several-hands": variants.several_hands,
    "joker": variants.joker,
    "chooser": variants.chooser,
    "long-paytables": variants.long_paytables,
    "straight": trips.straight,
    "wild": trips.wild,
    "booty": trips.booty,
    "black": tables.black,
    "poker": tables.poker,
    **{each.__name__: each for each in (trainer, pages, attract, notices, menu, panel, extremes)},
    "books": books,
    "classic": reels.classic,
    "starlight": reels.starlight,
    "own-reels": reels.own,
    "reel-limits": reels.limits,
    "real-reels": reels.real,
    "reel-venues": reels.venues,
    "many-games": reels.many_games,
    "amounts": venues.amounts,
    "three-buttons": venues.three_buttons,
    "redemption": redemption,
    "event": event,
    "stick": stick.stick,
}
