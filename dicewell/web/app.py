"""A table's web application. docs/api.md describes its routes."""

from collections import OrderedDict

from fastapi import FastAPI

from dicewell.web import campaigns, commands, public, simulator, staff
from dicewell.web.pages import bare_app
from dicewell.web.site import Site


def make_app(site: Site) -> FastAPI:
    """A booth has no routes that reach a campaign at all."""
    app = bare_app("Dicewell", {campaigns.IMPORT: campaigns.MOST_IMPORT_BYTES})
    app.state.site, app.state.answers = site, OrderedDict()
    site.rig.host.on_change.append(site.feed.wake)
    routers = [public.router, staff.router]
    routers += [] if site.is_booth else [commands.players, commands.joined, commands.gm, campaigns.router]
    for router in routers + [simulator.router] * bool(site.stage):
        app.include_router(router)
    return app
