"""The errors that the application words for its user."""


class DicewellError(Exception):
    """Something cannot be done. The message is one line that names the thing and the cause."""


class NotYoursError(DicewellError):
    """It is another player's, or the GM's."""
