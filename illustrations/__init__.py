"""The parts of the docs that are made from the product, so that they cannot drift: `python -m illustrations`."""
