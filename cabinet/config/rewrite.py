"""Changing what a TOML file says, while touching no other character of it.

tomlkit only spells each new key and value. Its own editing puts keys in the wrong table when a
file has dotted keys, and drops the comments inside a list.
"""

import re
from collections.abc import Iterator

import tomlkit

from cabinet.config import syntax
from cabinet.config.toml_positions import Address, Block, Entry, blocks
from cabinet.model import Document

_NEWLINE = re.compile(r"\r\n?|\n")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_BLANK_REST = re.compile(r"[ \t]*(?:\r\n?|\n)")
_COMMA_AFTER = re.compile(rf"(?:\s|{syntax.COMMENT})*+(,[ \t]*)")


def rewritten(text: str, wanted: Document) -> str:
    # Deletions go first, since a table of dotted keys vanishes with its last one.
    for address in list(_surplus(syntax.loads(text), wanted, ())):
        text = _delete(text, address)
    for address, value in list(_lacking(syntax.loads(text), wanted, ())):
        text = _set(text, address, value)
    assert syntax.loads(text) == wanted
    return text


def _parts(value: object) -> dict[str | int, object]:
    if isinstance(value, list):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def _surplus(old: object, new: object, address: Address) -> Iterator[Address]:
    """Last first, so that a list only ever loses its end."""
    kept = _parts(new)
    for name, value in reversed(_parts(old).items()):
        if name in kept and _fits(value, kept[name]):
            yield from _surplus(value, kept[name], (*address, name))
        else:
            yield (*address, name)


def _fits(old: object, new: object) -> bool:
    """Whether it can be edited into the new value, or must be written afresh."""
    if isinstance(old, list) and isinstance(new, list):
        return all(map(_fits, old, new))
    return type(old) is type(new) or not any(isinstance(x, dict | list) for x in (old, new))


def _lacking(old: object, new: object, address: Address) -> Iterator[tuple[Address, object]]:
    had = _parts(old)
    for name, value in _parts(new).items():
        if name in had and isinstance(value, dict | list):
            yield from _lacking(had[name], value, (*address, name))
        elif name not in had or repr(had[name]) != repr(value):
            yield (*address, name), value


def _within(address: Address, outer: Address) -> bool:
    return address[: len(outer)] == outer


def _delete(text: str, address: Address) -> str:
    """A table may be in many pieces. Each pass cuts one."""
    while True:
        found = [b for b in blocks(text) if b.kind == "section" or not _within(b.address, address)]
        entries = [(b, e) for b in found for e in b.entries if _within(e.address, address)]
        if entries:
            text = _cut_entry(text, *entries[-1])
        elif headers := [block for block in found if _within(block.address, address)]:
            text = _cut(text, headers[-1].start, headers[-1].opened)
        else:
            return text


def _cut_entry(text: str, block: Block, entry: Entry) -> str:
    comments = syntax.comments(text[entry.start : entry.end])
    start, end, place = entry.start, entry.end, block.entries.index(entry)
    if block.kind == "section":
        text = _cut(text, start, end)
    elif comma := _COMMA_AFTER.match(text, end):
        text = _cut(text[: comma.start(1)] + text[comma.end(1) :], start, end)
    elif place and (comma := _COMMA_AFTER.match(text, block.entries[place - 1].end)):
        text = text[: comma.start(1)] + text[comma.end(1) : start] + text[end:]
    else:
        text = text[:start] + text[end:]
    return _with_comments(text, comments)


def _cut(text: str, start: int, end: int) -> str:
    """Its line goes too, if nothing else is on it."""
    before, after = text[:start].rstrip(" \t"), text[end:]
    if before[-1:] in "\r\n\ufeff" and (ending := _BLANK_REST.match(after)):
        return before + after[ending.end() :]
    return text[:start] + after


def _with_comments(text: str, comments: list[str]) -> str:
    """Those from inside a deleted list go to the end, the one place where any is allowed."""
    newline = _newline(text)
    return _ended(text) + newline.join((*comments, "")) if comments else text


def _ended(text: str) -> str:
    return text if text.endswith(("\r", "\n")) else text + _newline(text)


def _set(text: str, address: Address, value: object) -> str:
    found, parent = blocks(text), address[:-1]
    for entry in (entry for block in found for entry in block.entries):
        if entry.address == address:
            return text[: entry.value_start] + _spelt(value) + text[entry.end :]
    # A table takes new keys only where it was opened: by its header, its braces or dotted keys.
    for block in (each for each in found if _within(parent, each.address)):
        siblings = [
            entry
            for entry in block.entries
            if _within(entry.address, parent) and entry.address != parent
        ]
        if block.address != parent and not siblings:
            continue
        if parent or not isinstance(value, dict):
            key = address[len(block.address) :]
            written = _spelt(value) if block.kind == "list" else _pair(key, value)
            return _insert(text, block, siblings[-1] if siblings else None, written)
    return _append_section(text, address, value)


def _insert(text: str, block: Block, after: Entry | None, written: str) -> str:
    if block.kind != "section":
        at = after.end if after else block.opened
        return text[:at] + (f", {written}" if after else written) + text[at:]
    if after is None and not block.address:
        at = len(text) - len(text.removeprefix(syntax.BOM))
        return text[:at] + written + _newline(text) + text[at:]
    rest = _REST_OF_LINE.match(text, after.end if after else block.opened)
    assert rest
    before = text[: after.start if after else block.start]
    indent = before[len(before.rstrip(" \t")) :]
    return text[: rest.end()] + _newline(text) + indent + written + text[rest.end() :]


def _append_section(text: str, address: Address, value: object) -> str:
    if isinstance(address[-1], int):
        header = f"[[{_key(address)}]]"
    elif isinstance(value, dict):
        while len(value) == 1 and isinstance(inner := next(iter(value.values())), dict):
            address, value = (*address, *value), inner
        header = f"[{_key(address)}]"
    else:  # Its table is only implied, by the headers of others inside it.
        header, value = f"[{_key(address[:-1])}]", {address[-1]: value}
    lines = ("", header, *(_pair((name,), each) for name, each in _parts(value).items()), "")
    return _ended(text) + _newline(text).join(lines)


def _newline(text: str) -> str:
    found = _NEWLINE.search(text)
    return found[0] if found else "\n"


def _key(address: Address) -> str:
    return ".".join(tomlkit.key(name).as_string() for name in address if isinstance(name, str))


def _pair(key: Address, value: object) -> str:
    return f"{_key(key)} = {_spelt(value)}"


def _spelt(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(_pair((name,), each) for name, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    return tomlkit.item(value).as_string()
