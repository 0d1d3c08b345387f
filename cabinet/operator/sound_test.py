"""What the menu knows of the sound cards, and what it asks of the speaker."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cabinet.sound_cards import SoundStatus


@dataclass
class SoundTest:
    status: SoundStatus = field(default_factory=SoundStatus)  # The loop keeps it current.
    # The card that is being tried, for as long as it is an unsaved change in an open menu.
    unsaved_card: Callable[[], str | None] = lambda: None
    sound_is_due: bool = False
