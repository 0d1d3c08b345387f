"""The one kind of error that users see."""


class Refusal(Exception):
    """The cabinet will not do as asked. The message names the cause and the remedy."""
