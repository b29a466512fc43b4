"""A running table: the one thread that plays it, and a thread for each device. docs/architecture.md has the picture."""
