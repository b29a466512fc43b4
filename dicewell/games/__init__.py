"""The games that a table can play: each is one module that fits `Game`."""

from dicewell.games import dash, portentious
from dicewell.games.game import Game, Item, Ruling

GAMES: dict[str, Game] = {dash.NAME: dash, portentious.NAME: portentious}

__all__ = ["GAMES", "Game", "Item", "Ruling"]
