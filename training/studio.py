"""A pool of sprites and grounds, and the means to lay one on the other."""

import itertools
import math
import random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from training.assets import GROUND, REAL_EXTENT, SPRITE, Assets
from training.chance import between, clouds, colours, directions, log_between, sometimes
from training.lens import beyond, grid, recoloured
from training.render import NO_EMBLEM, Engraving, Sprites, render
from vision.contract import D10, NOTHING, NUMERALS, PIPS

_MIX = """pips d10 d6 d8 d10 pips real d20 d10 d6 pips d12 d10 clutter d100 pips d10 d6 real d4 d10 pips d8 clutter
d10 d8 d6 d10"""
_SPARE_FACES = [PIPS, PIPS + 1, NUMERALS, D10, D10 + 6]  # one or two pips, a 1 and a 7


class Placing(NamedTuple):
    """One sprite for each picture of a batch."""

    picks: Tensor
    centre: Tensor
    size: Tensor
    turn: Tensor
    shown: Tensor


def sun(n: int) -> Tensor:
    """For each picture: its shadows' offset in die sizes, their darkness and their hardness."""
    hard = sometimes(0.25, n, 1)
    darkness = torch.where(hard, between(0.5, 0.95, n, 1), between(0, 0.8, n, 1))
    return torch.cat([directions(n) * between(0, 0.4, n, 1), darkness, 1 + hard * between(1, 6, n, 1)], 1)


class Studio:
    """`refresh` replaces one batch of the pool."""

    def __init__(self, assets: Assets, batch: int) -> None:
        self.assets, self.batch = assets, batch
        mix = [name for name in _MIX.split() if name != "real" or len(assets.real)]
        self._turns = itertools.cycle(enumerate(mix))
        self.pool = Sprites(*map(torch.cat, zip(*map(self._sprites, mix), strict=True)))

    def refresh(self) -> None:
        slot, name = next(self._turns)
        for held, fresh in zip(self.pool, self._sprites(name), strict=True):
            held[slot * self.batch : (slot + 1) * self.batch] = fresh

    def pick(self, n: int) -> Tensor:
        """The faces with the least to go on come up more often."""
        return torch.multinomial(1 + 0.8 * torch.isin(self.pool.label, torch.tensor(_SPARE_FACES)), n, True)

    def _sprites(self, name: str) -> Sprites:
        n, assets = self.batch, self.assets
        if name == "clutter":
            rgb, alpha = (assets.clutter[torch.randint(len(assets.clutter), (n,))] / 255).split(3, 1)
            size, label = between(0.55, 1, n), torch.full((n,), NOTHING)
        elif name == "real":  # with a disc of their own table around them
            picks = torch.randint(len(assets.real), (n,))
            radius = grid(SPRITE, torch.zeros(n, 2), torch.ones(n)).norm(dim=3)[:, None]
            rgb, alpha = assets.real[picks] / 255, ((between(0.78, 1, n, 1, 1, 1) - radius) * 7).clamp(0, 1)
            size, label = torch.full((n,), 1 / REAL_EXTENT), assets.real_classes[picks]
        else:
            return render(name, n, Engraving(assets.numbers, assets.emblems))
        rgba, unknown = torch.cat([recoloured(rgb, 0.6) * alpha, alpha], 1), torch.full((n,), math.nan)
        return Sprites(rgba, size, label, torch.full((n,), NO_EMBLEM), unknown, unknown)

    def ground(self, side: int, camouflage: Tensor) -> Tensor:
        """Felt, wood, cloth or print. Some take the colour of their sprite in `camouflage`, most of all a 1."""
        n, grounds = len(camouflage), self.assets.grounds
        each = (n, 1, 1, 1)
        window = min(GROUND, 2 * side)
        x, y = random.randint(0, GROUND - window), random.randint(0, GROUND - window)
        picks = grounds[torch.randint(len(grounds), (n,)), :, y : y + window, x : x + window] / 255
        places = grid(side, between(-1.5, 1.5, n, 2), log_between(0.65, 2.2, n) * window / side)
        picture = recoloured(F.grid_sample(picks, places, padding_mode="reflection", align_corners=False), 0.35)
        brown = 1 - between(-0.5, 1, n, 1).relu() * torch.tensor([0, 0.35, 0.7])
        wood = between(-0.1, 1.1, n, 1).clamp(0.03, 0.97) * brown
        felt = torch.where(sometimes(0.6, n, 1), wood, colours(n))[..., None, None]
        felt = felt * (1 + clouds(n, 1, side // random.randint(1, 4), side) * log_between(0.005, 0.2, *each))
        ground = felt.lerp(picture, between(-0.6, 2.2, *each).clamp(0, 1))
        body = self.pool.rgba[camouflage, :, ::6, ::6].flatten(2)
        body = (body[:, :3] / body[:, 3:]).where(body[:, 3:] > 0.6, math.nan).nanmedian(2).values.nan_to_num(0.9)
        cloth = body[..., None, None] * between(0.85, 1.12, *each)
        hiding = sometimes(0.22, *each) | sometimes(0.45, *each) & (self.pool.label[camouflage] == PIPS).view(each)
        ground = ground.lerp(cloth, hiding * between(0.55, 0.97, *each))
        for _ in range(2):  # tray walls, table edges and the stripes of a cloth
            past = beyond(side, between(0.3, 3, n))
            wall = (past * side / 3).clamp(0, 1) * (past < log_between(0.05, 2, *each))
            tone = torch.where(sometimes(0.5, *each), ground * between(0.3, 1.4, *each), colours(n)[..., None, None])
            ground = ground.lerp(tone, wall)
        glint = (clouds(n, 1, 6, side) * 4 - 6).sigmoid() * sometimes(0.15, *each)
        return ground.lerp(torch.ones(1), glint)

    def lay(self, images: Tensor, placing: Placing, light: Tensor) -> Tensor:
        """Draw the sprites that are shown, and their shadows. Gives how much of each pixel they cover."""
        side, cover = images.shape[2], torch.zeros_like(images[:, :1])
        rows = placing.shown.nonzero()[:, 0]
        if not len(rows):
            return cover
        picks, centre, size, turn, _ = (part[rows] for part in placing)
        rgba, half, light = self.pool.rgba[picks], size / self.pool.size[picks] / 2, light[rows]
        for shrink in (1.8, 3.2):  # or the sampling would alias
            small = SPRITE / (half * side) > shrink
            rgba[small] = F.avg_pool2d(rgba[small], 3, 1, 1)
        stretch = (torch.tensor([1, -1]) * between(-0.06, 0.06, len(rows), 1, 1, 1)).exp()
        layer = F.grid_sample(rgba, grid(side, centre, half, turn) * stretch, align_corners=False)
        outline = F.pad(F.avg_pool2d(rgba[:, 3:], 8), (2, 2, 2, 2))
        places = grid(side, centre + light[:, :2] * size[:, None], half * 1.4, turn)
        darkness, hardness = light[:, 2:].T[..., None, None, None]
        shadow = ((F.grid_sample(outline, places, align_corners=False) - 0.5) * hardness + 0.5).clamp(0, 1)
        images[rows] = torch.addcmul(layer[:, :3], images[rows], (1 - shadow * darkness) * (1 - layer[:, 3:]))
        cover[rows] = layer[:, 3:]
        return cover
