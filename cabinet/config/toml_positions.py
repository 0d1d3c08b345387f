"""Where each key and value lies in the text of a valid TOML file."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from cabinet.config.syntax import COMMENT, STRING

Address = tuple[str | int, ...]  # Keys as the file spells them, and places in lists.
BlockKind = Literal["section", "table", "list"]

_GAP = re.compile(rf"(?:[\s,\ufeff]|{COMMENT})*+")
_KEY = re.compile(rf"(?:{STRING}|[^=\]])++")
_EQUALS = re.compile(r"=[ \t]*")
_SCALAR = re.compile(rf"{STRING}|[^\s,\]}}#]+(?: [0-9][^\s,\]}}#]*)?")  # A date may have a time.
_HEADER = re.compile(rf"(\[\[?)({_KEY.pattern})\]\]?")


@dataclass(frozen=True)
class Entry:
    """A `key = value`, or one value of a list."""

    address: Address
    start: int
    value_start: int
    end: int


@dataclass
class Block:
    """What holds entries: a [section] or the top of the file, a { table }, or a [ list ]."""

    kind: BlockKind
    address: Address
    start: int  # Of its header or opening bracket.
    opened: int  # The end of that.
    entries: list[Entry] = field(default_factory=list)


def blocks(text: str) -> list[Block]:
    return _Scanner(text).file()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._blocks: list[Block] = []
        self._rows: Counter[Address] = Counter()  # Of each [[list of tables]] so far.

    def file(self) -> list[Block]:
        section = self._open("section", (), 0)
        while following := self._peek():
            if following == "[":
                section = self._header()
            else:
                self._entry(section)
        return self._blocks

    def _header(self) -> Block:
        header = self._take(_HEADER)
        *parents, name = _names(header[2])
        address: Address = ()
        for parent in parents:
            address += (parent,)
            if self._rows[address]:
                address += (self._rows[address] - 1,)
        address += (name,)
        if header[1] == "[[":
            self._rows[address] += 1
            address += (self._rows[address] - 1,)
        return self._open("section", address, header.start())

    def _entry(self, block: Block) -> None:
        start = self._at
        if block.kind == "list":
            address = (*block.address, len(block.entries))
        else:
            address = (*block.address, *_names(self._take(_KEY)[0]))
            self._take(_EQUALS)
        value_start = self._at
        if (bracket := self._text[value_start]) in "[{":
            self._at += 1
            inner = self._open("list" if bracket == "[" else "table", address, value_start)
            while self._peek() not in "]}":
                self._entry(inner)
            self._at += 1
        else:
            self._take(_SCALAR)
        block.entries.append(Entry(address, start, value_start, self._at))

    def _open(self, kind: BlockKind, address: Address, start: int) -> Block:
        self._blocks.append(Block(kind, address, start, self._at))
        return self._blocks[-1]

    def _peek(self) -> str:
        self._take(_GAP)
        return self._text[self._at : self._at + 1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self._text, self._at)
        assert found, "Only text that tomllib accepts is scanned."
        self._at = found.end()
        return found


def _names(key: str) -> list[str]:
    """The parts of a dotted key, with quotes and escapes undone."""
    names, table = [], tomllib.loads(f"{key} = {{}}")
    while table:
        ((name, table),) = table.items()
        names.append(name)
    return names
