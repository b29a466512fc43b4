"""The application: it joins the reader, the rules and the display.

Its public surface is the `dicewell` command, the HTTP routes and the stored files, as docs/ describes them. It exports
no Python names: docs/api.md shows those of `rules` and `vision` that are promised.
"""
