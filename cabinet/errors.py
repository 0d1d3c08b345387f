"""The one kind of error that users see."""

from cabinet.words import tr


class Refusal(Exception):
    """The cabinet will not do as asked. The message names the cause and the remedy."""

    def __str__(self) -> str:
        return legible(super().__str__())

    @property
    def translated(self) -> str:
        """A refusal that may be stored holds a phrase, so `str` gives English."""
        return legible(tr(self.args[0]))


def legible(text: str) -> str:
    """Text that JSON and SQLite can hold, though a file's name in it was not UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
