"""Every way that TOML has of writing the same settings, chosen at random."""

import json
import re
from random import Random


class Writer:
    def __init__(self, random: Random) -> None:
        self._random = random
        self.comments = []

    def file(self, document):
        random, sections = self._random, []
        top = self._lines(document, (), sections)
        if random.random() < 0.5 and not any(part[0].startswith("[[") for part in sections):
            random.shuffle(sections)  # So that a table's parts lie apart, or before their parent.
        lines = top + [line for section in sections for line in section]
        newline = random.choice(("\n", "\r\n"))
        text = "\n".join(random.choice(("", "", "  ", "\n")) + line for line in lines)
        text = random.choice(("", "\ufeff")) + text + random.choice(("", "\n"))
        return text.replace("\n", newline)

    def _lines(self, table, header, sections, dotted=()):
        lines = []
        for name, value in table.items():
            key = (*dotted, self._spelt(name))
            style = self._random.choice(("section", "section", "dotted", "inline"))
            rows = isinstance(value, list) and value and isinstance(value[0], dict)
            if style == "section" and rows:
                for row in value:
                    self._section("[[{}]]", (*header, *key), row, sections)
            elif style == "section" and isinstance(value, dict):
                self._section(
                    self._random.choice(("[{}]", "[ {} ]")), (*header, *key), value, sections
                )
            elif style == "dotted" and isinstance(value, dict) and value:
                lines += self._lines(value, header, sections, key)
            else:
                lines.append(self._pair(key, value) + self._comment())
        self._random.shuffle(lines)
        return lines

    def _section(self, brackets, header, table, sections):
        at = len(sections)
        lines = self._lines(table, header, sections)
        implied = not lines and len(sections) > at and not brackets.startswith("[[")
        if not implied or self._random.random() < 0.5:
            sections.insert(at, [brackets.format(self._key(header)) + self._comment(), *lines])

    def _spelt(self, name):
        if name != name.lower():  # A token's id, in which case matters.
            return name
        return self._random.choice((name, name, name.upper(), name.title().replace("_", "-")))

    def _key(self, names):
        written = (self._random.choice(("{}", "{}", '"{}"', "'{}'")).format(n) for n in names)
        return self._random.choice((".", ".", " . ")).join(written)

    def _pair(self, key, value):
        return self._key(key) + self._random.choice((" = ", "=", "\t= ")) + self._value(value)

    def _inline(self, table, dotted=()):
        for name, value in table.items():
            key = (*dotted, self._spelt(name))
            if isinstance(value, dict) and value and self._random.random() < 0.3:
                yield from self._inline(value, key)
            else:
                yield self._pair(key, value)

    def _value(self, value):
        choice = self._random.choice
        if isinstance(value, dict):
            return choice(("{{ {} }}", "{{{}}}")).format(", ".join(self._inline(value)))
        if isinstance(value, list) and choice((True, False)):
            return f"[{', '.join(map(self._value, value))}]"
        if isinstance(value, list):
            lines = (f"  {self._value(each)},{self._comment()}\n" for each in value)
            return f"[\n{''.join(lines)}]"
        if isinstance(value, str) and re.fullmatch(r"[ -&(-~]+", value) and '"' not in value:
            return choice(('"{}"', "'{}'", '"""{}"""', "'''\n{}'''")).format(value)
        if type(value) is int:
            return choice(("{}", "{}", "{:_}", "+{}", "0x{:x}")).format(value)
        return json.dumps(value)

    def _comment(self):
        if self._random.random() < 0.7:
            return ""
        self.comments.append(f'# {len(self.comments)}: it\'s [a] "note" = {{ x.y,')
        return f"  {self.comments[-1]}"
