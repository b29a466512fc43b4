"""The frames of a fixed camera in, tray events out."""
