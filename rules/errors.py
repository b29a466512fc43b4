"""The one family of errors that the rules raise."""


class RuleError(ValueError):
    """The rules do not allow this. The message is worded for a player."""
