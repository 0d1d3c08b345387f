"""Gives the speaker the sounds that are due, and the music of the place that is on show."""

from cabinet.app.cabinet import Cabinet
from cabinet.front.view import Screen, View
from cabinet.games.registry import GAMES
from cabinet.machine.state import LOBBY
from cabinet.ui.engine.speaker import Speaker

# Music ends after this long on one screen with no sound, so that it does not play all night.
LEFT_ALONE_MS = 5 * 60_000
DUCKS_MUSIC = frozenset(
    (
        "suspense",
        "bonus",
        "dare-won",
        "win-small",
        "win-medium",
        "win-big",
        "win-huge",
        "jackpot",
        "free-spins",
    )
)
_OF_DRAWN_REELS = ("spin", "reel-stop", "suspense")  # Real ones make their own, in their own time.
_REEL_MUSIC = "slot"  # For a reel slot that has none of its own.


class Soundtrack:
    def __init__(self, cabinet: Cabinet, speaker: Speaker) -> None:
        self._cabinet, self._speaker = cabinet, speaker
        self._screen: Screen | None = None
        self._used_ms = 0.0

    def step(self, now_ms: float) -> None:
        speaker, front, settings = self._speaker, self._cabinet.front, self._cabinet.config.machine
        if front.sounds or front.view.screen is not self._screen:
            self._screen, self._used_ms = front.view.screen, now_ms
        names, percent = _music_for(front.view), settings.music_volume
        if (trial_percent := self._cabinet.menu_music_volume) is not None:
            names, percent = (LOBBY,), trial_percent
        share = front.preferences.volume
        speaker.set_volume(round(share * settings.volume), round(share * percent))
        speaker.play_music(names if now_ms < self._used_ms + LEFT_ALONE_MS else ())
        while front.sounds:
            sound = front.sounds.pop(0)
            if not (front.view.real_reels and sound in _OF_DRAWN_REELS):
                speaker.play(sound, ducks_music=sound in DUCKS_MUSIC)

    def follow_card(self) -> None:
        """Tell the speaker which card is wanted, and the menu which is in use."""
        test, saved = self._cabinet.device_tests.sound, self._cabinet.config.machine.sound_card
        unsaved = test.unsaved_card()
        self._speaker.use_card(saved if unsaved is None else unsaved, test=test.sound_is_due)
        test.status, test.sound_is_due = self._speaker.status, False


def _music_for(view: View) -> tuple[str, ...]:
    """In order of preference."""
    match view.screen:
        case Screen.LOBBY | Screen.ATTRACT:
            return (LOBBY,)
        case Screen.GAME | Screen.HELP | Screen.TEACHER | Screen.PAYOUT:
            is_reel_slot = view.game and view.game not in GAMES
            return (view.game, _REEL_MUSIC, LOBBY) if is_reel_slot else (view.game, LOBBY)
    return ()
