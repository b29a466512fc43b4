"""The renderer, training and export. It needs torch and is not in the wheel: see docs/training.md."""
