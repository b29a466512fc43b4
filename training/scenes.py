"""Labelled pictures: crops for the face network, trays for the finder. Places and sizes are in half-sides."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

from training.chance import between, colours, directions, log_between, sometimes
from training.lens import beyond, grid, photographed
from training.render import NO_EMBLEM
from training.studio import Placing, Studio, sun
from vision.contract import CROP, CROP_EXTENT, NOTHING, STRIDE, USUAL_CELLS

TRAY = 256  # px
CUBE_EDGE = 0.84  # die sizes


def _square_to(turn: Tensor) -> Tensor:
    """One of the four directions along a sprite's edges."""
    along = torch.where(sometimes(0.5, len(turn), 1), turn, turn.flip(1) * torch.tensor([-1, 1]))
    return along * torch.where(sometimes(0.5, len(turn), 1), 1, -1)


def _walled(images: Tensor, shown: Tensor) -> Tensor:
    """A whole tray, square or round, where a die should be: with one die in it, it passes for a 1."""
    n = len(images)
    place = grid(CROP, torch.randn(n, 2) * 0.06, between(0.55, 0.9, n)).abs()
    reach = torch.where(sometimes(0.6, n, 1, 1), place.amax(3), place.norm(dim=3))[:, None]
    floor, wall = (colours(n)[..., None, None] for _ in range(2))
    tray = torch.where(reach < between(0.75, 0.95, n, 1, 1, 1), floor, wall.lerp(floor * 0.6, torch.rand(n, 1, 1, 1)))
    return images.lerp(tray, ((1 - reach) * 20).clamp(0, 1) * shown.view(n, 1, 1, 1))


def _obstacle(n: int, shown: Tensor) -> tuple[Tensor, Tensor]:
    """A finger or a wall that reaches over the crop: its colour and its cover."""
    each = (n, 1, 1, 1)
    x, y = grid(CROP, torch.zeros(n, 2), torch.ones(n))[:, None].unbind(4)
    width = torch.where(sometimes(0.5, *each), between(0.4, 0.8, *each), 30)
    inside = width - torch.hypot((between(-0.25, 0.9, *each) + width - x).relu(), y - between(-0.3, 0.3, *each))
    skin = torch.tensor([1, 0.72, 0.58]) * between(0.25, 1, n, 1)
    colour = torch.where(width < 1, skin[..., None, None], colours(n)[..., None, None] * torch.rand(each))
    return colour * (0.65 + inside.clamp(0, 0.35)), (inside * 25).clamp(0, 1) * shown.view(each)


def crops(studio: Studio, n: int) -> tuple[Tensor, Tensor]:
    """Crops as the finder would cut them, its mistakes included. Columns: class, emblem, tilt, hidden, glare."""
    picks, turn, light = studio.pick(n), directions(n), sun(n)
    size = 2 / CROP_EXTENT * (torch.randn(n).clamp(-2.3, 2.3) * 0.11).exp()
    centre = torch.randn(n, 2).clamp(-2.3, 2.3) * 0.085
    mistake = torch.rand(n)
    bare, too_far, too_close = mistake < 0.09, (mistake - 0.5).abs() < 0.01, mistake > 0.985
    size = size * torch.where(too_close, between(3.2, 6, n), torch.where(too_far, between(0.1, 0.35, n), 1))
    centre = torch.where(too_close[:, None], centre * size[:, None] * 2, centre)
    images = _walled(studio.ground(CROP, picks), too_far & sometimes(0.7, n))

    packed = sometimes(0.08, n)
    way = torch.where(packed[:, None], _square_to(turn), directions(n))
    for side in (way, -way, way.flip(1) * torch.tensor([-1, 1]) * packed[:, None]):
        loose = F.normalize(side + torch.randn(n, 2) * 0.4, dim=1) * between(0.78, 1.2, n, 1)
        beside = torch.where(packed[:, None], side * between(CUBE_EDGE, 1, n, 1), loose) * size[:, None]
        neighbour = Placing(
            torch.where(packed, picks, studio.pick(n)),
            centre + beside * (1 - 0.2 * bare[:, None]),
            size * torch.where(packed, 1, between(0.85, 1.15, n)),
            torch.where(packed[:, None], _square_to(turn), directions(n)),
            torch.where(packed, sometimes(0.8, n), sometimes(0.28, n)) & side.any(1),
        )
        studio.lay(images, neighbour, light)
    studio.lay(images, Placing(picks, centre, size, turn, ~bare), light)

    on_top = centre + directions(n) * size[:, None] * between(0.5, 0.85, n, 1)
    cover = studio.lay(images, Placing(studio.pick(n), on_top, size, directions(n), sometimes(0.025, n)), light)
    colour, reach = _obstacle(n, sometimes(0.06, n))
    images, cover = images.lerp(colour, reach), torch.maximum(cover, reach)
    top_face = grid(CROP, centre, size * 0.4).norm(dim=3) < 1
    hidden = (cover[:, 0] * top_face).sum((1, 2)) / top_face.sum((1, 2)).clamp(min=1)
    frame_edge = (beyond(CROP, between(0.65, 1, n)) > 0) & sometimes(0.04, n, 1, 1, 1)
    images = torch.where(frame_edge, images.mean((2, 3), True), images)

    pool = studio.pool
    target = torch.stack([pool.label[picks], pool.emblem[picks], pool.tilt[picks], hidden, pool.glare[picks]], 1)
    no_die = (bare | too_close | too_far | (pool.label[picks] == NOTHING))[:, None]
    return photographed(images, 1.25), target.where(~no_die, torch.tensor([NOTHING, NO_EMBLEM, *[math.nan] * 3]))


def _cell_targets(centre: Tensor, size: Tensor, is_die: Tensor) -> Tensor:
    cells = TRAY // STRIDE
    cell = torch.stack(torch.meshgrid(torch.arange(cells), torch.arange(cells), indexing="xy")) + 0.5
    span = (size * cells / 2).view(-1, 1, 1, 1)
    offset = (centre[..., None, None] + 1) * cells / 2 - cell
    heat = (-offset.square().sum(1, True) / (2 * (0.16 * span).clamp(min=0.55) ** 2)).exp()
    heat = heat / heat.amax((2, 3), True) * is_die.view(-1, 1, 1, 1)
    return torch.cat([heat, offset, (span / USUAL_CELLS).log().expand_as(heat)], 1)


def trays(studio: Studio, n: int, most_dice: int = 14) -> tuple[Tensor, Tensor]:
    """Pictures, and for each of the finder's cells: heat, the offset to the die in cells, and its log size."""
    first, first_turn, light = studio.pick(n), directions(n), sun(n)
    images = studio.ground(TRAY, first)
    usual = torch.where(sometimes(0.7, n), log_between(17, 60, n), log_between(14, 180, n)) * 2 / TRAY
    count, matching, packed = torch.randint(most_dice + 1, (n,)), sometimes(0.4, n), sometimes(0.15, n)
    centres, target = torch.full((n, 1, 2), 9.0), torch.zeros(n, 4, TRAY // STRIDE, TRAY // STRIDE)
    for index in range(most_dice):
        picks = torch.where(packed | matching & sometimes(0.6, n) | (index == 0), first, studio.pick(n))
        size = usual * torch.where(packed, 1, log_between(0.82, 1.22, n))
        loose = directions(n) * between(0.7, 1.2, n, 1)
        step = torch.where(packed[:, None], _square_to(first_turn) * between(CUBE_EDGE, 0.95, n, 1), loose)
        touching = centres[:, -1] + step * usual[:, None]
        touches = (packed | sometimes(0.5, n)) & (touching.abs().amax(1) < 1)
        centre = torch.where(touches[:, None], touching, between(-0.98, 0.98, n, 2))
        shown = (index < count) & ((centres - centre[:, None]).norm(dim=2).amin(1) > 0.68 * usual)
        centres = torch.cat([centres, torch.where(shown[:, None], centre, centres[:, -1])[:, None]], 1)
        turn = torch.where(packed[:, None], _square_to(first_turn), directions(n))
        studio.lay(images, Placing(picks, centre, size, turn, shown), light)
        fresh = _cell_targets(centre, size, shown & (studio.pool.label[picks] != NOTHING))
        target = torch.where(fresh[:, :1] > target[:, :1], fresh, target)
    return photographed(images, 1.1), target
