"""The three networks. Each takes RGB, standardised per picture, and gives what `vision.reading.contract` lists."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.glyphs import EMBLEMS
from vision.reading.contract import CELL_GLYPHS, CELLS, FEATURES, GLYPHS, SHAPES, SIZE_BANDS, SPREAD_FLOOR


def standardised(images: Tensor) -> Tensor:
    return (images - images.mean((1, 2, 3), True)) / (images.std((1, 2, 3), keepdim=True) + SPREAD_FLOOR)


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(conv(width, width), conv(width, width)[:2])

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + self.branch(x))


class Finder(nn.Module):
    """Per cell and band of sizes: the logit of a die's centre, the offset to it in cells, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.by8 = nn.Sequential(conv(3, 16, 2), conv(16, 24, 2), conv(24, 48, 2), conv(48, 48))
        self.by16 = nn.Sequential(conv(48, 64, 2), conv(64, 64))
        self.by32 = nn.Sequential(conv(64, 96, 2), Residual(96), conv(96, 64, kernel=1))
        self.back16 = conv(64, 48)
        self.head = nn.Sequential(conv(48, 32), nn.Conv2d(32, 4 * len(SIZE_BANDS), 1))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.by8(x)
        middle = self.by16(fine)
        middle = self.back16(middle + F.interpolate(self.by32(middle), scale_factor=2.0))
        cells: Tensor = self.head(fine + F.interpolate(middle, scale_factor=2.0))
        return cells


def _trunk() -> tuple[nn.Sequential, nn.Sequential]:
    by8 = nn.Sequential(conv(3, 32, 2), conv(32, 32), conv(32, 64, 2), Residual(64), conv(64, 128, 2), Residual(128))
    return by8, nn.Sequential(conv(128, 192, 2), Residual(192))


def _pooled(cells: Tensor) -> Tensor:
    return F.adaptive_avg_pool2d(cells, 1).flatten(1)


class Shapes(nn.Module):
    """Per crop: the outputs for the whole die, and then those for its cells, flattened channel by channel."""

    def __init__(self) -> None:
        super().__init__()
        self.by8, self.by16 = _trunk()
        self.whole = nn.Linear(192, len(SHAPES) + 1)
        self.back8 = conv(192, 128, kernel=1)
        self.cells = nn.Sequential(conv(128, 128), conv(128, 192, kernel=1))
        self.marks = nn.Conv2d(192, CELL_GLYPHS + len(GLYPHS), 1)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.by8(x)
        coarse = self.by16(fine)
        cells = self.cells(fine + F.interpolate(self.back8(coarse), scale_factor=2.0))
        return torch.cat([self.whole(_pooled(coarse)), self.marks(cells).flatten(1)], 1)


def split_shapes(output: Tensor) -> tuple[Tensor, Tensor]:
    """The shape network's outputs as [crops, channels] and [crops, cells, channels]."""
    return output[:, : len(SHAPES) + 1], output[:, len(SHAPES) + 1 :].unflatten(1, (-1, CELLS**2)).mT


def cell_centres() -> Tensor:
    line = (torch.arange(CELLS) + 0.5) * 2 / CELLS - 1
    return torch.cartesian_prod(line, line).flip(1)


class Faces(nn.Module):
    """Per window: what the mark is.

    In training, the features give way to a guess at which emblem a face shows. Nothing uses the guess: asking for it
    keeps in the features what tells one strange symbol from another, which teaching relies on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.by8, self.by16 = _trunk()
        self.head = nn.Linear(192, FEATURES)
        self.emblems = nn.Linear(128 + 192, EMBLEMS)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.by8(x)
        whole = _pooled(self.by16(fine))
        features = torch.cat([_pooled(fine[:, :, 1:5, 1:5]), whole], 1)
        return torch.cat([self.head(whole), self.emblems(features) if self.training else features], 1)
