"""Train one network for a set time, on a GPU if there is one."""

import random
import statistics
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from rich.progress import Progress
from torch import Tensor, nn

from training import scenes
from training.assets import Assets
from training.losses import faces_loss, finder_loss
from training.muon import Optimiser
from training.nets import Faces, Finder, standardised
from training.studio import Studio
from training.weights import load_weights

_SAVE_EVERY_SECONDS = 120


@dataclass(frozen=True)
class Recipe:
    net: Callable[[], nn.Module]
    draw: Callable[[Studio, int], tuple[Tensor, Tensor]]
    loss: Callable[[Tensor, Tensor], Tensor]
    cpu_batch: int
    gpu_batch: int
    sprite_share: float  # of the time
    picture_share: float


RECIPES = {
    "faces": Recipe(Faces, scenes.crops, faces_loss, 96, 1536, 0.17, 0.17),
    "finder": Recipe(Finder, scenes.trays, finder_loss, 12, 96, 0.08, 0.4),
}


class Rationed:
    """Does a job only while it has used less than its share of the time."""

    def __init__(self, job: Callable[[], None], share: float) -> None:
        self.job, self.share, self.used = job, share, 0.0

    def offer(self, elapsed: float) -> None:
        if self.used <= self.share * elapsed:
            began = time.monotonic()
            self.job()
            torch.zeros(1).item()  # wait for the GPU
            self.used += time.monotonic() - began


class Album:
    """Recent pictures. Making one costs about as much as learning from it, so the hard ones come again, turned."""

    _UNSEEN, _EASIEST, _HARDEST = 3.0, 0.1, 0.7  # how much a picture is wanted

    def __init__(self, draw: Callable[[int], tuple[Tensor, Tensor]], batch: int, pages: int = 60) -> None:
        self.draw, self.batch, self.pages, self.added = draw, batch, pages, 0
        self.images, self.targets = (first.new_empty(pages * batch, *first.shape[1:]) for first in draw(2))
        self.wanted = torch.zeros(pages * batch)

    def add(self) -> None:
        start = self.added % self.pages * self.batch
        page = slice(start, start + self.batch)
        self.images[page], self.targets[page] = self.draw(self.batch)
        self.wanted[page] = self._UNSEEN
        self.added += 1

    def sample(self) -> tuple[Tensor, Tensor, Tensor]:
        picks = torch.multinomial(self.wanted, self.batch)
        images, targets = self.images[picks], self.targets[picks]
        for _ in range(random.randrange(4)):
            images = images.rot90(1, (2, 3))
            if targets.ndim == 4:
                heat, dx, dy, size = targets.rot90(1, (2, 3)).unbind(1)
                targets = torch.stack([heat, dy, -dx, size], 1)
        return picks, images, targets

    def mark(self, picks: Tensor, losses: Tensor) -> None:
        """Each showing at least halves the wish for another, so that an unreadable picture is not learned by heart."""
        self.wanted[picks] = torch.minimum(self.wanted[picks] / 2, losses.clamp(self._EASIEST, self._HARDEST)) + 1e-6


def train(
    network: str, assets: Path, checkpoint: Path, *, start: Path, seconds: float, rate: float, bfloat16: bool = False
) -> None:
    """Carry on from `checkpoint` if it exists, else from the weights in `start`, until `seconds` are spent in all."""
    recipe, gpu = RECIPES[network], torch.cuda.is_available()
    if gpu:
        torch.set_default_device("cuda")
        torch.backends.cudnn.benchmark = True
    net = recipe.net()
    load_weights(net, checkpoint if checkpoint.exists() else start)
    optimiser = Optimiser(net.to(memory_format=torch.channels_last))  # type: ignore[call-overload]
    spent_before, steps = 0.0, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, "cpu")
        optimiser.load_state_dict(saved["optimiser"])
        spent_before, steps = saved["seconds"], saved["steps"]

    def save(spent: float) -> None:
        draft = checkpoint.with_suffix(".draft")
        state = {"net": net.state_dict(), "optimiser": optimiser.state_dict(), "seconds": spent, "steps": steps}
        torch.save(state, draft)
        draft.replace(checkpoint)

    studio = Studio(Assets.load(assets), 512 if gpu else 16)
    album = Album(partial(recipe.draw, studio), recipe.gpu_batch if gpu else recipe.cpu_batch)
    chores = Rationed(studio.refresh, recipe.sprite_share), Rationed(album.add, recipe.picture_share)
    halved = torch.autocast("cuda" if gpu else "cpu", torch.bfloat16, enabled=gpu or bfloat16)
    recent: deque[float] = deque(maxlen=100)
    began, saved_at = time.monotonic(), spent_before
    with Progress() as progress:
        bar = progress.add_task(network, total=seconds)
        while (spent := spent_before + time.monotonic() - began) < seconds:
            for chore in chores:
                chore.offer(spent - spent_before)
            picks, images, target = album.sample()
            images = standardised(images.nan_to_num()).contiguous(memory_format=torch.channels_last)
            with halved:
                output = net(images)
            losses = recipe.loss(output.float(), target)
            net.zero_grad()
            losses.mean().backward()
            steps += 1
            with halved:
                optimiser.step(rate * min(1, steps / 50, (1 - spent / seconds) / 0.7))
            album.mark(picks, losses.detach())
            recent.append(losses.mean().item())
            state = f"{network}: {steps * album.batch:,} samples, loss {statistics.fmean(recent):.3f}"
            progress.update(bar, completed=spent, description=state)
            if spent - saved_at > _SAVE_EVERY_SECONDS:
                save(saved_at := spent)
                progress.console.print(f"{spent / seconds:.0%} {state}")
    save(spent)
