"""What each network is asked to get right. Each loss is given picture by picture."""

import torch
from torch import Tensor
from torch.nn import functional as F

from training.render import NO_EMBLEM
from vision.contract import CLASSES, FEATURES, GLARE, HIDDEN, TILT, TILT_UNIT_DEGREES

_HIDDEN_SHARE, _GLARE_SHARE = 0.1, 0.3  # of the top face, at which each flag's chance is a half


def finder_loss(output: Tensor, target: Tensor) -> Tensor:
    """CenterNet's: a focal loss on the heat, and L1 on the box near each centre."""
    logit, heat = output[:, 0], target[:, 0]
    peak, chance = heat == 1, logit.sigmoid()
    focal = torch.where(peak, (1 - chance) ** 2 * F.softplus(-logit), (1 - heat) ** 4 * chance**2 * F.softplus(logit))
    error, near = (output[:, 1:] - target[:, 1:]).abs(), heat * (heat > 0.3)
    box = error[:, :2].sum(1) / target[:, 3].exp() + 2 * error[:, 2]
    losses: Tensor = focal.sum((1, 2)) / peak.sum().clamp(min=1) + (box * near).sum((1, 2)) / near.sum().clamp(min=1)
    return losses * len(output)


def _flag_loss(logit: Tensor, share: Tensor, halfway: float) -> Tensor:
    wanted = (share.nan_to_num() / halfway - 0.5).clamp(0, 1)
    return F.binary_cross_entropy_with_logits(logit, wanted, reduction="none") * share.isfinite()


def faces_loss(output: Tensor, target: Tensor) -> Tensor:
    label, emblem, tilt, hidden, glare = target.unbind(1)
    face = F.cross_entropy(output[:, :CLASSES], label.long(), label_smoothing=0.005, reduction="none")
    which = F.cross_entropy(output[:, FEATURES:], emblem.long(), ignore_index=NO_EMBLEM, reduction="none")
    lean = F.smooth_l1_loss(output[:, TILT], tilt.nan_to_num() / TILT_UNIT_DEGREES, reduction="none", beta=0.1)
    flags = _flag_loss(output[:, HIDDEN], hidden, _HIDDEN_SHARE) + 0.3 * _flag_loss(
        output[:, GLARE], glare, _GLARE_SHARE
    )
    return face + 0.3 * which + 0.5 * lean * tilt.isfinite() + 0.7 * flags
