"""Everything that a screen may draw. Nothing here holds a hidden card or uncommitted money."""

from enum import StrEnum
from math import inf
from typing import Literal

from cabinet.config.panel import HOLDS
from cabinet.front.mode_views import PrizeBoard, TicketCount
from cabinet.machine.replay import Moment
from cabinet.model import Value
from cabinet.notation.amounts import Amounts
from cabinet.odds.teacher import Lesson
from cabinet.rules.game import TableView
from cabinet.rules.offers import Offer


class RealWin(Value, frozen=True, eq=False):
    """A win from the journal. It is long, and hashed at each frame, so it goes by identity."""

    cents: int
    stake: int
    date: str
    opening: TableView
    moments: tuple[Moment, ...]


class Listing(Value, frozen=True):
    """A game on offer, for the lobby and the attract mode."""

    name: str
    title: str  # A phrase.
    price: int  # The lowest.
    top_prize: int
    table: TableView
    returns: str = ""  # What best play returns, in words.
    top_price: int = 0  # The stake that the top prize needs.
    best_win: RealWin | None = None


class Coaching(Value, frozen=True):
    """What the trainer has to say."""

    score: str = ""
    advice: str = ""
    marked: tuple[str, ...] = ()  # The actions that the advice points to.
    warning: bool = False


class Notice(Value, frozen=True):
    """What has happened and what to do about it."""

    title: str
    lines: tuple[str, ...]
    cents: int | None = None  # An amount to show large.
    alarm: bool = False
    headline: str = ""  # Words to show large, where there is no amount.


class Banner(Value, frozen=True):
    """A few words over the game, which stays in view."""

    title: str
    line: str
    seconds: int | None = None


Mood = Literal["", "good", "bad", "changed"]


class Row(Value, frozen=True):
    label: str
    value: str = ""
    more: tuple[str, ...] = ()  # Further columns.
    mood: Mood = ""
    kind: Literal["", "open", "do", "adjust"] = ""
    icon: str = ""


class Dial(Value, frozen=True):
    """A figure or some words, set a character at a time."""

    cells: str
    cursor: int
    alphabets: tuple[str, ...]  # What each cell can show. One with a single character is fixed.


class Bar(Value, frozen=True):
    label: str
    cents_in: int
    cents_out: int


class Chart(Value, frozen=True):
    caption: str
    bars: tuple[Bar, ...]
    marked: int


class Gauge(Value, frozen=True):
    label: str
    percent: float
    over: bool


class Gauges(Value, frozen=True):
    caption: str
    gauges: tuple[Gauge, ...]
    limit_percent: float
    stale: bool  # Newer ones are being worked out.


class Replay(Value, frozen=True):
    """A moment of a finished game."""

    game: str
    table: TableView | None = None
    caption: str = ""
    amounts: Amounts | None = None  # In the currency that it was played in.


class Pattern(Value, frozen=True):
    """A test of the screen."""

    name: str
    touched: tuple[bool, ...] = ()


class Paragraphs(Value, frozen=True):
    """Sentences that are too long for a row."""

    lines: tuple[str, ...]
    mood: Mood = ""


class Progress(Value, frozen=True):
    caption: str
    percent: int | None  # None if there is no telling.


Figure = Dial | Chart | Gauges | Replay | Pattern | Paragraphs | Progress


class Page(Value, frozen=True):
    """A page of the operator's menu."""

    title: str
    rows: tuple[Row, ...]
    selected: int | None = None
    note: str = ""
    trail: tuple[str, ...] = ()  # The titles of the pages that led to it.
    heads: tuple[str, ...] = ()
    figure: Figure | None = None
    message: str = ""  # How the last thing went. It covers the note.
    mood: Mood = ""


class Screen(StrEnum):
    GAME = "game"
    LOBBY = "lobby"
    HELP = "help"
    TEACHER = "teacher"
    ATTRACT = "attract"
    HAND_PAY = "hand-pay"
    PAYOUT = "payout"
    PRIZE = "prize"
    TILT = "tilt"
    ATTENDANT = "attendant"
    MENU = "menu"


class View(Value, frozen=True, kw_only=True):
    screen: Screen
    name: str
    amounts: Amounts
    credit: int
    free_play: bool
    games: tuple[Listing, ...]
    kept_credit: int = 0  # Real money, while `credit` is the free balance.
    payable: int = 0  # The credit, with any win that a cash-out would collect.
    unpayable: int = 0  # What of that it would leave behind, as less than the hopper's coin.
    game: str = ""  # The game that is open, even under its help page or a notice.
    table: TableView | None = None
    offers: tuple[Offer, ...] = ()  # On every page of keys, on the arm, and by touch.
    holds: tuple[str, ...] = HOLDS  # The hold buttons that are fitted: three, four or five.
    keys: tuple[Offer, ...] = ()  # What they carry now.
    notice: Notice | None = None
    banner: Banner | None = None
    page: Page | None = None
    coaching: Coaching | None = None
    lesson: Lesson | None = None
    tickets: TicketCount | None = None  # Under redemption.
    prizes: PrizeBoard | None = None  # At an event.
    real_reels: bool = False  # The open game turns physical reels, so the screen is its pay glass.

    @property
    def screen_name(self) -> str:
        """As scripts know it, which for a game is the game's name."""
        return self.game if self.screen is Screen.GAME else self.screen.value

    @property
    def short_panel(self) -> bool:
        return len(self.holds) < len(HOLDS)

    def offer(self, action: str) -> Offer | None:
        """The offer of that action, if it can be taken now."""
        return next((each for each in self.offers if each.action == action and each.enabled), None)

    @property
    def arm(self) -> Offer | None:
        return next((each for each in self.offers if each.on == "arm" and each.enabled), None)


class Timeline(Value, frozen=True):
    """How a change of table plays out, in milliseconds from the moment that it is durable."""

    reveal_ms: float = 0  # Until then the result is hidden, and a press only skips ahead to it.
    count_ms: tuple[float, float] = (0, 0)  # When money paid starts and stops counting up.
    total_ms: float = 0
    sounds: tuple[tuple[float, str], ...] = ()
    coin_cents: int = 1  # The count passes only through whole coins, as a win could be paid.

    def counted(self, cents: int, ms: float) -> int:
        """How much of what was paid has been counted up by then."""
        start_ms, end_ms = self.count_ms
        if ms >= (end_ms if end_ms > start_ms else self.reveal_ms):
            return cents
        share = (ms - start_ms) / (end_ms - start_ms) if ms > start_ms < end_ms else 0
        return int(cents * share) // self.coin_cents * self.coin_cents


class TableChange(Value, frozen=True):
    """The step that brought the table to what it is now."""

    action: str
    before: TableView
    timeline: Timeline
    waited_ms: float = 0  # How long the action was pending, so that its motion can carry on.


class Scene(Value, frozen=True, kw_only=True):
    """A view at one instant. A frame is a pure function of this."""

    view: View
    credit: int  # What the meter reads while a win counts up.
    uncounted_tickets: int = 0  # Those of that win which it has yet to reach.
    now_ms: float = 0
    screen_ms: float = inf  # Since this screen opened.
    change: TableChange | None = None  # None once its timeline has run.
    change_ms: float = inf  # How far along that timeline.
    pending: str = ""  # An action that is taken but not yet durable: move, but show no result.
    pending_ms: float = 0
    down: frozenset[str] = frozenset()  # Buttons held now. The arm is "lever".
    arm_ms: float = inf  # Since the arm was last pulled or let go.
    touched: str = ""  # The action under a finger.
    lamps: frozenset[str] = frozenset()  # Buttons that would act now.
