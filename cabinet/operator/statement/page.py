"""A statement as one page to print and sign."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from cabinet.journal.identity import Identity
from cabinet.notation import Notation
from cabinet.operator.statement import words
from cabinet.operator.statement.figures import Statement
from cabinet.translation import tr

_TEMPLATE = Path(__file__).with_name("page.html")


def render(statement: Statement, name: str, whose: Identity, notation: Notation) -> str:
    """As ASCII, so that it reaches a file intact whatever the terminal's encoding."""
    tables = [_table([words.span(statement, notation)])]
    for part in statement.parts:
        if len(statement.parts) > 1:
            tables.append(_tagged("h2", [tr("In {currency}", currency=part.currency)]))
        tables.append(_table(words.sections(statement, part, notation)))
    page = Template(_TEMPLATE.read_text("utf-8")).substitute(
        language=escape(notation.locale.replace("_", "-") or "en"),
        name=escape(name),
        title=escape(tr("Statement for period {number}", number=statement.period)),
        whose=escape(whose.signature),
        warnings=_tagged("strong", statement.notes),
        tables="\n".join(tables),
        terms=_tagged("p", words.terms(statement)),
        signatures=_tagged("span", (tr("For the venue"), tr("For the operator"))),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _tagged(tag: str, texts: Iterable[str]) -> str:
    return "\n".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _table(sections: Iterable[Iterable[words.Line]]) -> str:
    bodies = ("\n".join(map(_row, lines)) for lines in sections)
    return "<table>\n" + "".join(f"<tbody>\n{body}\n</tbody>\n" for body in bodies) + "</table>"


def _row(line: words.Line) -> str:
    cells = f"<th>{escape(line.label)}</th><td>{escape(line.value)}</td>"
    return f'<tr class="{line.stress}">{cells}</tr>'
