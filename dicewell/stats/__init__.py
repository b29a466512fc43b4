"""Are my dice fair? What a campaign's rolls add up to, and a test of one die. docs/stats.md has the method."""
