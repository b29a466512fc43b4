"""What a phone can ask of the table. Each command is a function, and becomes a route with the same arguments."""

from dicewell.table.phones import dash, everyone, gm, portentious
from dicewell.table.phones.hand import COMMANDS, Command

PAGES = {"dash": dash, "portentious": portentious}
"""Each has `facts(play)`: what its game's pages need to know of the scene."""

__all__ = ["COMMANDS", "PAGES", "Command", "everyone", "gm"]
