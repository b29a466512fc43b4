"""A virtual tray in place of the camera. Its frames go through the real tracker and reader."""
