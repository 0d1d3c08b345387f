"""The script language. docs/scripts.md describes it."""

import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from cabinet.config.devices import MOST_COIN_CENTS
from cabinet.errors import Refusal
from cabinet.model import script_name
from cabinet.simulator.player import Player
from cabinet.simulator.stacking import read_cards
from cabinet.translation import phrase, tr
from cabinet.ui.engine.drawn_text import words_on
from cabinet.user_text import shortened, unknown

MAX_LINE = 65_536
MAX_WORDS = 10_000
MAX_WAIT_S = 86_400
_TAKE_TEXT = ("choose", "enter", "screenshot", "usb")  # The rest of the line is one argument.


class Script:
    def __init__(self, player: Player, say: Callable[[str], None]) -> None:
        self._player = player
        # Each command's usage, then the fewest and the most words that may follow it.
        self._commands: dict[str, tuple[Callable[..., object], str, int, int]] = {
            "coin": (lambda *words: player.insert(*_cents(words)), "CENTS...", 1, MAX_WORDS),
            "bill": (lambda *words: player.insert_bills(*_cents(words)), "CENTS...", 1, MAX_WORDS),
            "pull": (player.pull, "", 0, 0),
            "press": (lambda name: player.press(_name(name)), "NAME", 1, 1),
            "game": (lambda name: player.choose(_name(name)), "NAME", 1, 1),
            "choose": (lambda label: player.pick(label.strip('"')), "LABEL", 1, 1),
            "enter": (lambda text: player.enter(" ".join(text.strip('"').split())), "TEXT", 1, 1),
            "touch": (self._touch, "X Y", 2, 2),
            "stack": (self._stack, "CARD...", 1, MAX_WORDS),
            "bonus": (self._bonus, "yes|no", 1, 1),
            "signal": (self._signal, "LINE MS...", 2, MAX_WORDS),
            "serial": (self._serial, "HEX...", 1, MAX_WORDS),
            "fault": (lambda name: player.fault(_name(name)), "NAME", 1, 1),
            "door": (lambda word: player.door(_choice(word, "open", "close")), "open|close", 1, 1),
            "usb": (self._usb, "FOLDER|out", 1, 1),
            "wait": (lambda word: player.wait(1000 * _number(word, MAX_WAIT_S)), "SECONDS", 1, 1),
            "power-cut": (player.power_cut, "", 0, 0),
            "screenshot": (self._screenshot, "FILE", 1, 1),
            "show": (lambda: say(json.dumps(player.show())), "", 0, 0),
            "words": (lambda: say(json.dumps(words_on(player.frame()))), "", 0, 0),
            "expect": (self._expect, "KEY VALUE", 1, MAX_WORDS),
        }

    def run(self, lines: Iterable[str], source: str) -> None:
        for number, line in enumerate(lines, 1):
            try:
                self.do(line)
            except Refusal as refusal:
                raise Refusal(
                    "{file}, line {n}: {problem}", file=source, n=number, problem=refusal
                ) from None

    def do(self, line: str) -> None:
        if len(line) > MAX_LINE:
            problem = phrase("The line is over the limit of {most:,} characters. Split it.")
            raise Refusal(problem, most=MAX_LINE)
        if "\0" in line:
            raise Refusal("It is not UTF-8 text. Save the script again as UTF-8.")
        words = line.partition("#")[0].split(maxsplit=1)
        if not words:
            return
        name, rest = _name(words[0]), words[1].strip() if words[1:] else ""
        if name not in self._commands:
            raise Refusal(unknown(tr("command"), words[0], self._commands))
        command, usage, fewest, most = self._commands[name]
        arguments = [rest] if rest and name in _TAKE_TEXT else rest.split()
        usage = f"{name} {usage}".strip()
        if len(arguments) > MAX_WORDS:
            raise Refusal("Write it as: {usage} (at most {n:,} words)", usage=usage, n=most)
        if not fewest <= len(arguments) <= most:
            raise Refusal("Write it as: {usage}", usage=usage)
        command(*arguments)

    def _touch(self, x: str, y: str) -> None:
        self._player.touch(_number(x, 1), _number(y, 1))

    def _stack(self, *cards: str) -> None:
        self._player.sim.chance.cards.extend(read_cards(cards))

    def _bonus(self, word: str) -> None:
        self._player.sim.chance.bonuses.append(_choice(word, "yes", "no"))

    def _signal(self, line: str, *words: str) -> None:
        spans_ms = [_number(word, 1000 * MAX_WAIT_S) for word in words]
        if sum(spans_ms) > 1000 * MAX_WAIT_S:
            raise Refusal("The signal lasts over the limit of a day. Shorten it.")
        self._player.signal(_name(line), *spans_ms)

    def _serial(self, *words: str) -> None:
        try:
            data = bytes.fromhex(" ".join(word.lower().removeprefix("0x") for word in words))
        except ValueError:
            raise Refusal("Write each byte as two hex digits, such as: serial AA 05 AF") from None
        self._player.send(data)

    def _usb(self, name: str) -> None:
        self._player.sim.stick.plug(None if name.lower() == "out" else _path(name))

    def _screenshot(self, name: str) -> None:
        self._player.screenshot(_path(name))

    def _expect(self, key: str, *words: str) -> None:
        found: object = self._player.show()
        for part in key.lower().split("."):
            known = {k.lower(): v for k, v in found.items()} if isinstance(found, dict) else {}
            if part not in known:
                raise Refusal(unknown(tr("key"), part, known))
            found = known[part]
        wanted, shown = " ".join(words), json.dumps(found)
        if _words(wanted) != _words(shown) and not (found is None and wanted.lower() == "none"):
            problem = phrase("Expected {key} to be {wanted}, but it is {found}.")
            raise Refusal(problem, key=key, wanted=wanted[:500], found=shown)


def _path(name: str) -> Path:
    path = Path(name.strip("\"'"))
    if path.parts and (first := path.parts[0]).startswith("~"):
        home = Path(os.path.expanduser(first))  # noqa: PTH111 (pathlib's raises RuntimeError)
        if not home.is_absolute() or not home.is_dir():
            problem = phrase(
                '"{word}" names no home folder here. Give the whole path, or put '
                "./ before a name that begins with ~."
            )
            raise _wrong(first, problem)
        path = home.joinpath(*path.parts[1:])
    return path


def _wrong(word: str, problem: str, **values: object) -> Refusal:
    return Refusal(problem, word=shortened(word), **values)


def _name(word: str) -> str:
    return script_name(word.lower())


def _words(text: str) -> list[str]:
    """A value's words, so that a list may be written as JSON or simply with spaces."""
    return re.findall(r"[^\s,\"'\[\]]+", text.lower())


def _choice(word: str, yes: str, no: str) -> bool:
    if word.lower() not in (yes, no):
        raise _wrong(word, phrase('"{word}" should be {yes} or {no}.'), yes=yes, no=no)
    return word.lower() == yes


def _number(word: str, most: float) -> float:
    if not re.fullmatch(r"\d+(\.\d*)?|\.\d+", word) or float(word) > most:
        problem = phrase('"{word}" should be a number from 0 to {most:,}, such as 0.5.')
        raise _wrong(word, problem, most=most)
    return float(word)


def _cents(words: Sequence[str]) -> list[int]:
    for word in words:
        if not re.fullmatch(r"[0-9]{1,40}", word) or not 1 <= int(word) <= MOST_COIN_CENTS:
            problem = phrase('"{word}" should be whole cents from 1 to {most}, such as 25.')
            raise _wrong(word, problem, most=MOST_COIN_CENTS)
    return [int(word) for word in words]
