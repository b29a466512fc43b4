"""What the renderer, the networks and the reader agree on. A die's size is 1.22 * sqrt(its outline's area)."""

# The face network's classes: the first of each run. An emblem is a face with no number: a logo or a rune.
NOTHING, OTHER, PIPS, NUMERALS, D10, D6_EMBLEM, D10_EMBLEM = 0, 1, 2, 8, 14, 24, 25
CLASSES = 26

# After the classes' logits it gives the top face's tilt, two more logits, and then its features.
TILT, HIDDEN, GLARE, FEATURES = range(CLASSES, CLASSES + 4)
TILT_UNIT_DEGREES = 30

CROP = 64  # px that the face network sees
CROP_EXTENT = 1.3  # die sizes across that crop
STRIDE = 8  # px between the finder's cells
USUAL_CELLS = 4  # the finder gives log(size / this many cells)
FINDER_BLOCK = 32  # px; the finder's picture is a whole number of these each way
SPREAD_FLOOR = 0.03  # added to a picture's standard deviation, so that a blank one stays blank
