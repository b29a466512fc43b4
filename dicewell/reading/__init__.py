"""The reader as the commands and the table use it: photo files, what it keeps on disk, tray set-up and teaching."""
