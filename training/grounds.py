"""What dice lie on and among: photos, print, cloth, keys and clutter."""

import random
import string
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

PAGE = 512  # px
_GAME_DIE_EMOJI = 0x1F3B2


def _colour() -> tuple[int, ...]:
    grey, vivid = random.choice([20, 128, 235, 235]), random.random()
    return tuple(int(grey + vivid * (random.randrange(256) - grey)) for _ in range(3))


def _letters() -> str:
    return random.choice(
        [string.digits + "   ", string.ascii_lowercase + "     ", string.ascii_letters + string.digits]
    )


def printed(fonts: list[Path], clutter: list[Image.Image]) -> Image.Image:
    """Character sheets, maps and book covers: full of digits and boxes that are not dice."""
    page = Image.new("RGB", (PAGE, PAGE), _colour())
    draw, step, ink, letters = ImageDraw.Draw(page), random.randint(28, 110), _colour(), _letters()
    for _ in range(random.choice([0, 4, 30])):
        circle = random.randrange(PAGE), random.randrange(PAGE), random.randint(8, 160)
        sides = random.choice([3, 4, 6, 40])
        draw.regular_polygon(circle, sides, random.randrange(360), _colour(), _colour(), random.randint(0, 5))
    for _ in range(random.choice([0, 0, 6, 40])):
        side = random.randint(60, 400)
        art = random.choice(clutter).resize((side, side)).rotate(random.randrange(360))
        page.paste(art, (random.randint(-150, 450), random.randint(-150, 450)), art)
    font = ImageFont.truetype(random.choice(fonts), step * random.uniform(0.25, 0.7))
    if random.random() < 0.3:
        _table_of_words(draw, random.choice(fonts), step)
    elif random.random() < 0.4:
        width, fills = random.randint(1, 4), [_colour() for _ in range(random.randint(1, 3))]
        for x, y in np.ndindex(PAGE // step + 1, PAGE // step + 1):
            draw.rectangle((x * step, y * step, (x + 1) * step, (y + 1) * step), random.choice(fills), ink, width)
            text = "".join(random.choices(letters, k=random.randint(0, 2)))
            draw.text(((x + 0.5) * step, (y + 0.5) * step), text, ink, font, anchor="mm")
    else:
        for y in range(0, PAGE, random.choice([step * 2 // 3, step * 3])):
            draw.text((random.randint(-99, 200), y), "".join(random.choices(letters, k=60)), ink, font)
    return page


def _table_of_words(draw: ImageDraw.ImageDraw, font_file: Path, step: int) -> None:
    """A tinted cell with a few small words in it passes for a 5 or a 6."""
    fills, ink = [_colour() for _ in range(random.randint(2, 5))], random.choice([(20, 20, 20), _colour()])
    across, width = round(step * random.uniform(0.8, 1.3)), random.randint(1, 2)
    rows = [(place, ImageFont.truetype(font_file, step * random.uniform(0.14, 0.4))) for place in (0.2, 0.5, 0.8)]
    for x, y in np.ndindex(PAGE // across + 1, PAGE // step + 1):
        if random.random() < 0.8:
            draw.rectangle((x * across, y * step, (x + 1) * across, (y + 1) * step), random.choice(fills), ink, width)
            for place, font in random.sample(rows, random.randint(1, 3)):
                word = "".join(random.choices(_letters(), k=random.randint(1, max(1, int(1.5 * across / font.size)))))
                draw.text(((x + 0.5) * across, (y + place) * step), word, ink, font, anchor="mm")


def labelled(fonts: list[Path], under: Image.Image) -> Image.Image:
    """Price tags, number plates and pairs of cartoon eyes, all about as large as a die."""
    page = under.resize((PAGE, PAGE))
    draw, letters = ImageDraw.Draw(page), _letters()
    for _ in range(random.randint(10, 30)):
        x, y, size = random.randrange(PAGE), random.randrange(PAGE), random.randint(16, 60)
        if random.random() < 0.3:
            for centre in (x, x + size * random.uniform(0.9, 1.4)):
                for radius, fill in ((size / 2, (235, 235, 225)), (size * random.uniform(0.15, 0.3), (25, 20, 25))):
                    draw.ellipse((centre - radius, y - radius, centre + radius, y + radius), fill)
            continue
        font = ImageFont.truetype(random.choice(fonts), size)
        text = "".join(random.choices(letters, k=random.randint(3, 8)))
        left, top, right, bottom = draw.textbbox((x, y), text, font)
        edge = size * random.uniform(0.1, 0.5)
        draw.rounded_rectangle((left - edge, top - edge, right + edge, bottom + edge), edge, _colour(), _colour(), 2)
        draw.text((x, y), text, _colour(), font)
    return page


def woven() -> Image.Image:
    """Cloth, lace, bricks and dotted mats."""
    page = Image.new("RGB", (PAGE, PAGE), _colour())
    draw, ink = ImageDraw.Draw(page), _colour()
    across, down = random.randint(7, 60), random.randint(7, 40)
    shape = random.choice([draw.ellipse, draw.rectangle])
    fill, stagger = random.uniform(0.3, 0.95), random.choice([0, 0.5])
    for column, row in np.ndindex(PAGE // across + 2, PAGE // down + 1):
        x, y = (column - stagger * (row % 2)) * across + random.gauss(0, 0.7), row * down
        shape((x, y, x + across * fill, y + down * fill), tuple(int(c * random.uniform(0.85, 1)) for c in ink))
    return page


def cut_from(photos: list[Image.Image]) -> Image.Image:
    photo = random.choice(photos)
    side = int(min(photo.size) * random.uniform(0.25, 1))
    x, y = random.randint(0, photo.width - side), random.randint(0, photo.height - side)
    return photo.crop((x, y, x + side, y + side))


def clutter_sprites(root: Path, side: int) -> Iterator[Image.Image]:
    pictures = [Image.open(path).convert("RGBA") for path in sorted(root.glob("**/stamps/**/*.png"))]
    emoji = ImageFont.truetype(next(root.rglob("NotoColorEmoji.ttf")), 109)
    for code in [*range(0x1F300, 0x1F520), *range(0x1F600, 0x1F640, 3), *range(0x1F90C, 0x1F9FF)]:
        pictures.append(Image.new("RGBA", (140, 140)))
        if code != _GAME_DIE_EMOJI:
            ImageDraw.Draw(pictures[-1]).text((0, 0), chr(code), font=emoji, embedded_color=True)
    for picture in pictures:
        if picture.getbbox():
            picture.thumbnail((side - 4, side - 4))
            sprite = Image.new("RGBA", (side, side))
            sprite.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
            yield sprite
