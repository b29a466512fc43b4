"""Where frames come from: a video file, a USB camera or a ribbon camera. Nothing else in `vision` does any I/O."""
