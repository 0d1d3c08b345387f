"""The one kind of error that users see."""

from cabinet.translation import phrase, tr


class Refusal(Exception):
    """The cabinet will not do as asked. The message names the cause and the remedy.

    It takes a text and its values, as `tr` does.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self._values = values

    def __str__(self) -> str:
        return legible(tr(self.args[0], **self._values))

    @property
    def english(self) -> str:
        """For the journal."""
        return legible(phrase(self.args[0], **self._values))


def legible(text: str) -> str:
    """Text that JSON and SQLite can hold, though a file's name in it was not UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
