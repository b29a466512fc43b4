"""Labelled pictures of many dice, for the finder. Places and sizes are in half-sides."""

import torch
from torch import Tensor
from torch.nn import functional as F

from training.assets import unpacked
from training.chance import between, directions, log_between, sometimes
from training.lens import photographed, recoloured, rotations
from training.pool import fair_chances
from training.studio import CUBE_EDGE, Placing, Studio, square_to, sun
from vision.reading.contract import NOTHING, SIZE_BANDS, STRIDE, USUAL_CELLS

TRAY = 256  # px
_BURIED = 0.85  # the share of a die's middle that is covered, past which it need not be found
_REAL_SHARE = 0.34  # of the pictures, that are whole photos


def _cell_targets(centre: Tensor, size: Tensor, is_die: Tensor) -> Tensor:
    cells = TRAY // STRIDE
    cell = torch.stack(torch.meshgrid(torch.arange(cells), torch.arange(cells), indexing="xy")) + 0.5
    span = (size * cells / 2).view(-1, 1, 1, 1)
    offset = (centre[..., None, None] + 1) * cells / 2 - cell
    heat = (-offset.square().sum(1, True) / (2 * (0.16 * span).clamp(min=0.55) ** 2)).exp()
    heat = heat / heat.amax((2, 3), True) * is_die.view(-1, 1, 1, 1)
    return torch.cat([heat, offset, (span / USUAL_CELLS).log().expand_as(heat)], 1)


def _band_targets(centre: Tensor, size: Tensor, wanted: Tensor) -> Tensor:
    px = size * TRAY / 2
    return torch.stack([_cell_targets(centre, size, wanted & (px >= low) & (px < high)) for low, high in SIZE_BANDS], 1)


def _hottest(targets: Tensor) -> Tensor:
    """Each cell answers for the die that makes it hottest. The first axis is of dice."""
    return targets.gather(0, targets[..., :1, :, :].argmax(0, True).expand_as(targets[:1]))[0]


def _usual_sizes(n: int) -> Tensor:
    return torch.where(sometimes(0.76, n), log_between(14, 56, n), log_between(30, 180, n)) * 2 / TRAY


def _photo(studio: Studio, index: int, ground: Tensor) -> tuple[Tensor, Tensor]:
    """A part of one real photo, turned and scaled. The `ground` shows where the photo ends."""
    dice = studio.assets.photo_dice[studio.assets.photo_dice[:, 0] == index, 1:]
    photo = unpacked(studio.assets.photos[index])[None] / 255
    extent = torch.tensor(photo.shape[:1:-1])
    scale = _usual_sizes(1).clamp(max=2 * 90 / TRAY) / dice[:, 2].median()  # half-sides to a pixel of the photo
    frame = rotations(directions(1))[0] * scale
    middle = dice[torch.randint(len(dice), ()), :2] + between(-0.9, 0.9, 2) / scale
    if (shrink := float(scale) * TRAY / 2) < 0.7:
        photo = F.interpolate(photo, scale_factor=shrink / 0.8, mode="area")
    pixels = F.affine_grid(torch.eye(2, 3)[None], [1, 3, TRAY, TRAY], align_corners=False)
    places = (pixels @ frame.inverse().T + middle) / extent * 2 - 1
    image = F.grid_sample(photo, places, padding_mode="border", align_corners=False)[0]
    image = torch.where(places[0].abs().amax(2) < 1, image, ground)
    centres = (dice[:, :2] - middle) @ frame.T
    return image, _hottest(_band_targets(centres, dice[:, 2] * scale, centres.abs().amax(1) < 1).nan_to_num())


def _photos(studio: Studio, n: int) -> tuple[Tensor, Tensor]:
    picks = torch.multinomial(fair_chances(studio.assets.photo_sets), n, True)
    grounds = studio.ground(TRAY, studio.pool.pick(n))
    parts = [_photo(studio, pick, ground) for pick, ground in zip(picks.tolist(), grounds, strict=True)]
    images, targets = zip(*parts, strict=True)
    return photographed(recoloured(torch.stack(images), 0.5), 0.7), torch.stack(targets)


def trays(studio: Studio, n: int) -> tuple[Tensor, Tensor]:
    """Pictures, and for each band and cell of the finder: heat, the offset to the die in cells, and its log size."""
    real = int(n * _REAL_SHARE) if studio.assets.photos else 0
    images, targets = _composed(studio, n - real)
    if not real:
        return images, targets
    real_images, real_targets = _photos(studio, real)
    return torch.cat([images, real_images]), torch.cat([targets, real_targets])


def _composed(studio: Studio, n: int, most_dice: int = 14) -> tuple[Tensor, Tensor]:
    """Sprites laid on a ground."""
    pool, first_turn, light = studio.pool, directions(n), sun(n)
    first = pool.pick(n)
    images = studio.ground(TRAY, first)
    usual = _usual_sizes(n)
    count, matching, packed = torch.randint(most_dice + 1, (n,)), sometimes(0.4, n), sometimes(0.15, n)
    nearest = torch.where(sometimes(0.3, n) & (usual * TRAY > 56), 0.5, 0.68)[:, None]  # dice overlap at a slant
    centres, laid = torch.full((n, 1, 2), 9.0), []
    cover = torch.zeros(n, most_dice, 9)
    ring = torch.cartesian_prod(*torch.tensor([-0.3, 0, 0.3]).expand(2, 3)) * usual.view(n, 1, 1, 1)
    for index in range(most_dice):
        picks = torch.where(packed | matching & sometimes(0.6, n) | (index == 0), first, pool.pick(n))
        size = usual * torch.where(packed, 1, log_between(0.82, 1.22, n))
        loose = directions(n) * (nearest + between(0.02, 0.5, n, 1))
        step = torch.where(packed[:, None], square_to(first_turn) * between(CUBE_EDGE, 0.95, n, 1), loose)
        touching = centres[:, -1] + step * usual[:, None]
        touches = (packed | sometimes(0.5, n)) & (touching.abs().amax(1) < 1)
        centre = torch.where(touches[:, None], touching, between(-0.98, 0.98, n, 2))
        shown = (index < count) & ((centres - centre[:, None]).norm(dim=2) > nearest * usual[:, None]).all(1)
        turn = torch.where(packed[:, None], square_to(first_turn), directions(n))
        covered = studio.lay(images, Placing(picks, centre, size, turn, shown), light).cover
        if index:
            cover[:, :index] += F.grid_sample(covered, centres[:, 1:, None] + ring, align_corners=False)[:, 0]
        centres = torch.cat([centres, torch.where(shown[:, None], centre, centres[:, -1])[:, None]], 1)
        laid.append((centre, size, shown & (pool.shape[picks] != NOTHING)))
    targets = [
        _band_targets(centre, size, is_die & (hidden < _BURIED))
        for (centre, size, is_die), hidden in zip(laid, cover.clamp(max=1).mean(2).T, strict=True)
    ]
    return photographed(images, 1.1), _hottest(torch.stack(targets))


def quarter_turned(target: Tensor) -> Tensor:
    heat, dx, dy, size = target.rot90(1, (3, 4)).unbind(2)
    return torch.stack([heat, dy, -dx, size], 2)
