"""Campaigns on disk: one SQLite file each, with its backups. docs/campaigns.md gives the format."""
