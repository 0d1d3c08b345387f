"""The whole configuration file, and the policy that follows from it."""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, defstruct

from cabinet.config import devices, panel, serials
from cabinet.config.bell_and_lights import (
    MOST_SIGNALS,
    LightStrip,
    SignalOutput,
    clock_clashes,
    name_clashes,
)
from cabinet.config.cctalk import Cctalk
from cabinet.config.key_bindings import Keys
from cabinet.config.modes import Event, Redemption
from cabinet.config.stepper_reels import StepperReels
from cabinet.errors import Refusal
from cabinet.games.registry import GAMES, GamesByName
from cabinet.machine.state import LOBBY, Policy
from cabinet.model import GAME_NAME, Settings, setting
from cabinet.notation.money import MoneyFormat, money_format
from cabinet.rules import coins, reel_rules
from cabinet.rules.reel_rules import ReelRules
from cabinet.translation import phrase, tr
from cabinet.user_text import shortened

if TYPE_CHECKING:

    class GameTables(Settings, frozen=True, kw_only=True):
        reels: ReelRules = ReelRules()

else:
    GameTables = defstruct(
        "GameTables",
        [
            *((game.settings_key, game.rules_type, game.rules) for game in GAMES.values()),
            (reel_rules.KEY, ReelRules, ReelRules()),
        ],
        namespace={
            "titles": {
                **{game.settings_key: game.title for game in GAMES.values()},
                reel_rules.KEY: phrase("Reel slots"),
            }
        },
        bases=(Settings,),
        kw_only=True,
    )


def _cents(title: str, description: str) -> Meta:
    return setting(title, description, unit="cents", ge=0, le=10_000_000)


class MachineSettings(Settings, frozen=True, kw_only=True):
    name: Annotated[str, setting("Name", "Shown on the marquee.", min_length=1, max_length=40)] = (
        "TRACS"
    )
    currency: Annotated[
        str,
        setting(
            "Currency",
            "A code such as EUR or JPY, or a sign. It changes only at zero credit.",
            min_length=1,
            max_length=3,
        ),
    ] = "$"
    coin_cents: coins.MachineCoin = coins.STANDARD_CENTS
    start_game: Annotated[
        str, setting("Boots into", "A game, or the lobby.", min_length=1, max_length=40), GAME_NAME
    ] = "slot"
    free_play: Annotated[
        bool, setting("Free play", "Play from a balance that can never become money.")
    ] = False
    free_play_cents: Annotated[int, _cents("Free balance", "Topped up when it runs low.")] = 2000
    max_return: Annotated[
        float,
        setting(
            "Highest return",
            "Pays that beat this are refused, except in free play.",
            unit="%",
            ge=1,
            le=1000,
        ),
    ] = 100
    volume: Annotated[int, setting("Volume", "0 is silent.", unit="%", ge=0, le=100)] = 70
    music_volume: Annotated[
        int,
        setting("Music volume", "0 is off. It goes no higher than Volume.", unit="%", ge=0, le=100),
    ] = 50
    speed: Annotated[
        int, setting("Game speed", "How fast cards and wheels move.", unit="%", ge=50, le=300)
    ] = 100
    theme: Annotated[
        str,
        setting(
            "Theme",
            "default, neon or garden; or a folder, named from this file's.",
            min_length=1,
            max_length=200,
        ),
    ] = "default"
    attract_after_s: Annotated[
        int,
        setting(
            "Attract mode", "Starts after this long idle; 0 is never.", unit="s", ge=0, le=3600
        ),
    ] = 60
    abandon_after_s: Annotated[
        int,
        setting(
            "Abandoned games",
            "The cabinet finishes a game that is left alone this long; 0 is never.",
            unit="s",
            ge=0,
            le=86_400,
        ),
    ] = 300
    menu_timeout_s: Annotated[
        int, setting("Menu timeout", "It closes after this long idle.", unit="s", ge=30, le=900)
    ] = 120
    decimals: Annotated[
        Literal["auto", 0, 1, 2, 3, 4],
        setting("Decimals", "Auto is those of the currency's code, or 2 for a sign."),
    ] = "auto"
    locale: Annotated[
        str,
        setting(
            "Language",
            "A locale, such as de_DE: the language, and how amounts and dates are written.",
            max_length=40,
        ),
    ] = ""
    catalogue: Annotated[
        str,
        setting(
            "Own words", "A .po file beside the settings, over the shipped words.", max_length=200
        ),
    ] = ""
    amounts: Annotated[
        Literal["money", "credits"],
        setting("Amounts", "What the player's screens count in. A credit is the games' coin."),
    ] = "money"
    serial: Annotated[
        str,
        setting("Serial", "On reports and backups. Empty is the cabinet's own.", max_length=24),
    ] = ""
    sound_card: Annotated[
        str,
        setting("Sound card", "Part of its name. Empty chooses the best.", max_length=100),
    ] = ""

    @property
    def own_decimals(self) -> int | None:
        return None if self.decimals == "auto" else self.decimals

    @property
    def money_format(self) -> MoneyFormat:
        return money_format(self.currency, self.locale, self.own_decimals)

    def problems(self) -> Iterator[tuple[str, str]]:
        try:
            money_format(self.currency, self.locale)
        except Refusal as unknown:
            yield "locale", str(unknown)
        if mistake := serials.mistake(self.serial):
            yield "serial", mistake


class Limits(Settings, frozen=True, kw_only=True):
    credit_cents: Annotated[
        int, _cents("Credit limit", "Coins are refused above this. Wins still add.")
    ] = 10_000
    hand_pay_above_cents: Annotated[
        int, _cents("Hand pay above", "A larger cash-out goes to the attendant.")
    ] = 5000


class TrainerSettings(Settings, frozen=True, kw_only=True):
    hint: Annotated[
        bool, setting("Hint button", "In video poker, the slot and the trip games.")
    ] = False
    auto_hold: Annotated[
        bool, setting("Auto-hold", "Holds the best cards. The player may change them.")
    ] = False
    warn: Annotated[bool, setting("Warn", "Stops a costly draw once, to show its cost.")] = False
    warn_above: Annotated[
        int,
        setting(
            "Costly", "A draw that gives up more of the bet than this.", unit="%", ge=0, le=100
        ),
    ] = 2
    teacher: Annotated[
        bool, setting("Teacher", "In video poker: every hold, past mistakes and a drill.")
    ] = False
    score_kept_s: Annotated[
        int,
        setting(
            "Score kept",
            "It starts again after this long in attract mode.",
            unit="s",
            ge=0,
            le=86_400,
        ),
    ] = 1800

    @property
    def on(self) -> bool:
        return self.hint or self.auto_hold or self.warn or self.teacher


class DisplaySettings(Settings, frozen=True, kw_only=True):
    rotation: Annotated[
        Literal[0, 90, 180, 270], setting("Rotation", "Turns the picture clockwise, in degrees.")
    ] = 0


class Cash(Settings, frozen=True, kw_only=True):
    """Where coins fall, so that a collection knows what the box and the hopper should hold."""

    to_hopper: Annotated[
        Literal["none", "matching", "all"],
        setting(
            "Coins to the hopper", "None; those of its value; or all, if no other is accepted."
        ),
    ] = "none"
    hopper_full_coins: Annotated[
        int,
        setting(
            "Hopper full at", "More spill to the box; 0 is never.", unit="coins", ge=0, le=10_000
        ),
    ] = 0
    backups_kept: Annotated[
        int, setting("Backups kept", "Of those that collections make.", ge=1, le=50)
    ] = 3
    venue_share: Annotated[
        float, setting("Venue's share", "Of each period's takings.", unit="%", ge=0, le=100)
    ] = 0


class Metrics(Settings, frozen=True, kw_only=True):
    """A file for the textfile collector of Prometheus's node exporter."""

    folder: Annotated[
        str,
        setting("Folder", "Empty for none. A relative one is in the data folder.", max_length=200),
    ] = ""
    every_s: Annotated[
        int, setting("Written every", "And whenever a tilt changes.", unit="s", ge=5, le=3600)
    ] = 60


class Config(Settings, frozen=True, kw_only=True):
    machine: MachineSettings = MachineSettings()
    limits: Annotated[Limits, setting("Limits", "On credit and on hopper payouts.")] = Limits()
    display: DisplaySettings = DisplaySettings()
    trainer: TrainerSettings = TrainerSettings()
    cash: Annotated[Cash, setting("Cash", "Where coins fall, and backups.")] = Cash()
    metrics: Annotated[Metrics, setting("Metrics", "A file for Prometheus.")] = Metrics()
    games: GameTables = GameTables()
    switches: devices.Switches = devices.STANDARD_SWITCHES
    lamps: devices.Lamps = devices.Lamps()
    keys: Keys = Keys()
    pulse_acceptor: devices.PulseAcceptor | None = None
    serial_acceptor: devices.SerialAcceptor | None = None
    coin_switch: Annotated[
        tuple[devices.CoinSwitch, ...], setting("Coin switches", "One wire a coin.", max_length=8)
    ] = ()
    bill_validator: devices.BillValidator | None = None
    hopper: devices.Hopper | None = None
    cctalk: Annotated[Cctalk | None, setting("ccTalk", "The bus and its devices.")] = None
    counters: devices.Counters | None = None
    stepper_reels: Annotated[StepperReels | None, setting("Stepper reels", "Physical reels.")] = (
        None
    )
    signal_output: Annotated[
        tuple[SignalOutput, ...],
        setting("Signal outputs", "Bells, beacons and relays.", max_length=MOST_SIGNALS),
    ] = ()
    light_strip: Annotated[LightStrip | None, setting("Light strip", "WS2812 pixels.")] = None
    redemption: Annotated[Redemption | None, setting("Redemption", "Wins paid in tickets.")] = None
    event: Annotated[Event | None, setting("Event", "One play a guest, for prizes.")] = None

    @property
    def acceptors(self) -> tuple[devices.Acceptor, ...]:
        """All but a ccTalk one."""
        single = (self.pulse_acceptor, self.serial_acceptor, self.bill_validator)
        return (*(each for each in single if each), *self.coin_switch)

    @property
    def takes_money(self) -> bool:
        return any((self.acceptors, self.cctalk and self.cctalk.acceptor, self.keys.coin))

    @property
    def coin_values(self) -> tuple[int, ...]:
        """The cents of each coin and bill that can go in, least first.

        Of a device with one value a pulse or unit, only that is known: its coins are multiples.
        """
        values = {cents for acceptor in self.acceptors for cents in acceptor.coin_values}
        if self.cctalk and self.cctalk.acceptor:
            values.update(self.cctalk.acceptor.coin_values)
        if self.keys.coin:
            values.add(self.keys.coin_cents)
        return tuple(sorted(values))

    def coin_cautions(self) -> Iterator[str]:
        """What may misread a coin, though the cabinet runs. Each is a sentence."""
        for table in ("pulse_acceptor", "bill_validator"):
            if acceptor := getattr(self, table):
                yield from (f"{table}.{key} {what}" for key, what in acceptor.cautions())
        if self.cctalk and self.cctalk.acceptor:
            cautions = self.cctalk.acceptor.cautions(self.machine.money_format)
            yield from (f"cctalk.acceptor.{key} {what}" for key, what in cautions)

    @property
    def has_dispenser(self) -> bool:
        return self.hopper is not None and self.hopper.kind == "tickets"

    @property
    def hopper_coin_cents(self) -> int:
        """0 if nothing pays out credit."""
        if self.redemption:
            return 0
        hopper = self.hopper or (self.cctalk.hopper if self.cctalk else None)
        return hopper.coin_cents if hopper else 0

    @property
    def holds(self) -> tuple[str, ...]:
        return panel.fitted_holds(self.switches, self.keys)

    def all_games(self) -> GamesByName:
        """The reel slots come after the built-in games."""
        games = (GAMES[name] for name in (*GAMES, *(d.name for d in self.games.reels.designs)))
        coin = self.machine.coin_cents
        return GamesByName(
            {g.name: g.with_rules(getattr(self.games, g.settings_key), coin) for g in games}
        )

    @property
    def return_limit(self) -> float:
        """In percent. There is none while nothing but free play can be staked, for no prize."""
        return inf if self.machine.free_play and not self.event else self.machine.max_return

    def policy(self, fitted: frozenset[str] = frozenset()) -> Policy:
        return Policy(
            games=self.all_games(),
            start_game=self.machine.start_game,
            currency=self.machine.currency,
            decimals=self.machine.own_decimals,
            locale=self.machine.locale,
            free_play=self.machine.free_play or self.event is not None,
            free_play_cents=self.machine.free_play_cents,
            credit_limit_cents=self.limits.credit_cents,
            hand_pay_above_cents=self.limits.hand_pay_above_cents,
            hopper_coin_cents=self.hopper_coin_cents,
            to_hopper=self.cash.to_hopper,
            hopper_full_coins=self.cash.hopper_full_coins,
            devices=fitted,
            has_dispenser=self.has_dispenser,
            ticket_cents=self.hopper.coin_cents if self.redemption and self.hopper else 0,
            hand_pay_above_tickets=(self.redemption or Redemption()).hand_pay_above_tickets,
            prizes=self.event.prizes if self.event else (),
            next_guest_s=self.event.next_guest_s if self.event else 0,
            venue_share=self.cash.venue_share,
        )

    def problems(self) -> Iterator[tuple[str, str]]:
        enabled = [game.name for game in self.policy().open_games]
        if not enabled:
            yield "games", tr("has none that is enabled. Turn one on.")
        elif self.machine.start_game not in (*self.all_games(), LOBBY):
            names = ", ".join(f'"{name}"' for name in (*enabled, LOBBY))
            value, expected = (
                f'"{shortened(self.machine.start_game)}"',
                tr("one of {values}", values=names),
            )
            yield (
                "machine.start_game",
                tr("is {value}. Use {expected}.", value=value, expected=expected),
            )
        elif self.machine.start_game not in (*enabled, LOBBY):
            what = tr('is not enabled. Choose another, such as "{game}".', game=enabled[0])
            yield "machine.start_game", what
        if not (self.takes_money or self.machine.free_play or self.event):
            what = tr(
                "is missing, and nothing else takes money. Copy an acceptor's table from a "
                "shipped profile, or set machine.free_play = true."
            )
            yield "pulse_acceptor", what
        if self.hopper and self.cctalk and self.cctalk.hopper:
            yield "cctalk.hopper", tr("is a second hopper. Delete either it or [hopper].")
        if self.redemption and not self.has_dispenser:
            yield "redemption", tr('needs a ticket dispenser. Add [hopper] with kind = "tickets".')
        if self.redemption and self.event:
            yield "event", tr("cannot run beside [redemption]. Delete one of them.")
        pulses = self.pulse_acceptor and self.pulse_acceptor.pulse_cents
        if self.cash.to_hopper != "none" and not self.hopper_coin_cents:
            yield "cash.to_hopper", tr('sends coins to a hopper, and there is none. Use "none".')
        elif self.cash.to_hopper == "matching" and pulses not in (None, self.hopper_coin_cents):
            yield "cash.to_hopper", tr('cannot tell coins apart by pulses. Use "none" or "all".')
        yield from panel.problems(self.switches, self.keys)
        if self.stepper_reels:
            misfits = self.stepper_reels.misfits(self.all_games())
            yield from ((f"stepper_reels.{key}", what) for key, what in misfits)
        yield from name_clashes(self.signal_output)
        yield from clock_clashes(self.light_strip, self)
        if self.event and not (self.switches.service or self.keys.service):
            yield "switches.service", tr("is missing, so no prize could be claimed. Add its pin.")
        elif self.takes_money and not (self.switches.service or self.keys.service):
            what = tr("is missing, so no hand pay could be settled. Add its pin.")
            yield "switches.service", what
