"""The words for things that the code knows by name: meters, wires, events and so on."""

import re
from collections.abc import Mapping

from cabinet.games.registry import GAMES
from cabinet.journal.lines import Line
from cabinet.model import settings_key
from cabinet.rules.game import game_and_variant
from cabinet.words import phrase, tr

METERS = {
    "money_in": phrase("Money in"),
    "money_out": phrase("Paid by the hopper"),
    "hand_paid": phrase("Paid by hand"),
    "hand_pays": phrase("Hand pays"),
    "wagered": phrase("Wagered"),
    "games_played": phrase("Games played"),
    "won": phrase("Won"),
    "bonus_paid": phrase("Bonus paid"),
    "bonuses": phrase("Bonuses"),
    "overpaid": phrase("Overpaid by the hopper"),
    "granted": phrase("Service credit given"),
    "revoked": phrase("Service credit taken back"),
    "corrections": phrase("Corrections"),
    "test_in": phrase("Test coins in"),
    "test_out": phrase("Test coins out"),
    "refilled": phrase("Hopper refills"),
    "collected": phrase("Collected"),
    "over_or_short": phrase("Over or short"),
}
SOUNDS = {
    "coin": phrase("Coin"),
    "press": phrase("Press"),
    "spin": phrase("Spin"),
    "win-small": phrase("Win small"),
    "jackpot": phrase("Jackpot"),
    "tilt": phrase("Tilt"),
}
# Buttons and their lamps by name, and the wires of other devices by their settings.
WIRES = {
    "lever": phrase("Arm"),
    "deal": phrase("Deal"),
    "bet_one": phrase("Bet one"),
    "bet_max": phrase("Bet max"),
    "cash_out": phrase("Cash out"),
    "games": phrase("Games"),
    "service": phrase("Service"),
    "door": phrase("Door"),
    "tower": phrase("Tower"),
    "quit": phrase("Quit"),
    "coin": phrase("Coin"),
    "pulse_acceptor.signal": phrase("Pulse acceptor signal"),
    "pulse_acceptor.lock_out": phrase("Pulse acceptor lock out"),
    "serial_acceptor.lock_out": phrase("Serial acceptor lock out"),
    "bill_validator.signal": phrase("Bill validator signal"),
    "bill_validator.lock_out": phrase("Bill validator lock out"),
    "hopper.motor": phrase("Hopper motor"),
    "hopper.sensor": phrase("Hopper sensor"),
    "counters.money_in": phrase("Counters money in"),
    "counters.money_out": phrase("Counters money out"),
    **{f"hold{n}": phrase("Hold {number}", number=n) for n in range(1, 6)},
}
_TILT_EVENTS = {
    "journal-damaged": phrase("Journal damaged"),
    "disk-full": phrase("Disk full"),
    "disk-failing": phrase("Disk failing"),
    "coins-uncertain": phrase("Coins uncertain"),
    "hopper-runaway": phrase("Hopper runaway"),
    "hopper-jam": phrase("Hopper jam"),
    "hopper-empty": phrase("Hopper empty"),
    "hopper-fault": phrase("Hopper fault"),
    "hopper-unplugged": phrase("Hopper unplugged"),
    "coins-unread": phrase("Coins unread"),
    "coin-jam": phrase("Coin jam"),
    "acceptor-fault": phrase("Acceptor fault"),
    "acceptor-unplugged": phrase("Acceptor unplugged"),
    "device-error": phrase("Device error"),
    "currency-change": phrase("Currency change"),
    "door-open": phrase("Door open"),
    "out-of-service": phrase("Out of service"),
}
EVENTS = {
    "acceptor-restarted": phrase("Acceptor restarted"),
    "backup": phrase("Backup"),
    "cash-out": phrase("Cash out"),
    "clock-set": phrase("Clock set"),
    "coin-error": phrase("Coin error"),
    "coin-fraud": phrase("Coin fraud"),
    "coin-unvalued": phrase("Coin unvalued"),
    "coins-not-paid": phrase("Coins not paid"),
    "coins-refused": phrase("Coins refused"),
    "collection": phrase("Collection"),
    "collection-unfinished": phrase("Collection unfinished"),
    "correction": phrase("Correction"),
    "counter-test": phrase("Counter test"),
    "currency": phrase("Currency"),
    "difference": phrase("Difference"),
    "free-play": phrase("Free play"),
    "game-finished": phrase("Game finished"),
    "gap": phrase("Gap"),
    "grant": phrase("Grant"),
    "hand-pay": phrase("Hand pay"),
    "hopper-changed": phrase("Hopper changed"),
    "hopper-memory": phrase("Hopper memory"),
    "hopper-test": phrase("Hopper test"),
    "hopper-test-stopped": phrase("Hopper test stopped"),
    "metrics-failed": phrase("Metrics failed"),
    "opening-balances": phrase("Opening balances"),
    "overpay": phrase("Overpay"),
    "period-closed": phrase("Period closed"),
    "pin-removed": phrase("Pin removed"),
    "pin-reset": phrase("Pin reset"),
    "pin-set": phrase("Pin set"),
    "power-on-pulse": phrase("Power on pulse"),
    "pulse-ignored": phrase("Pulse ignored"),
    "recovered": phrase("Recovered"),
    "refill": phrase("Refill"),
    "restored": phrase("Restored"),
    "returned-to-credit": phrase("Returned to credit"),
    "revoke": phrase("Revoke"),
    "serial-noise": phrase("Serial noise"),
    "service-key": phrase("Service key"),
    "setting": phrase("Setting"),
    "shutdown-asked": phrase("Shutdown asked"),
    "started": phrase("Started"),
    "stopped": phrase("Stopped"),
    "test-coin": phrase("Test coin"),
    "test-payout": phrase("Test payout"),
    "tilt-reset": phrase("Tilt reset"),
    "time-zone": phrase("Time zone"),
    "wrong-pin": phrase("Wrong pin"),
    **_TILT_EVENTS,
    **{f"{name}-cleared": phrase("{tilt} cleared", tilt=t) for name, t in _TILT_EVENTS.items()},
}
CHOICES = {
    "none": phrase("None"),
    "matching": phrase("Matching"),
    "all": phrase("All"),
    "coins": phrase("Coins"),
    "tickets": phrase("Tickets"),
    "key": phrase("Key"),
    "serial": phrase("Serial"),
    "sum": phrase("Sum"),
    "crc": phrase("Crc"),
    "auto": phrase("Auto"),
    "on": phrase("On"),
    "off": phrase("Off"),
    "lobby": phrase("Lobby"),
}
ACTIONS = {
    "deal": phrase("Deal"),
    "continue": phrase("Next turn"),
    "bet-more": phrase("Bet one more"),
}


def of(titles: Mapping[str, str], name: str) -> str:
    """A name that belongs to a game or to another release is spelt out: "card1" is "Card 1"."""
    return tr(titles.get(name) or re.sub(r"[-_.]|(?<=[a-z])(?=\d$)", " ", name).capitalize())


def wire(name: str) -> str:
    return of(WIRES, settings_key(name))


def account(name: str) -> str:
    game, variant = game_and_variant(name)
    return GAMES[game].account_title(variant)


def period(number: int | str) -> str:
    return tr("Period {number}", number=number)


def pin(number: int) -> str:
    return tr("GPIO {number}", number=number)


def on_off(on: bool) -> str:
    return tr("On") if on else tr("Off")


def when(line: Line) -> str:
    return f"{line.time:%d %b %H:%M}"
