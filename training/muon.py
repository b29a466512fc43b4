"""The optimiser: Muon for the inner convolutions, AdamW for the rest.

Torch's own Muon takes no kernels, and crawls on a CPU.
"""

from typing import Any

import torch
from torch import nn


class Optimiser:
    def __init__(self, net: nn.Module) -> None:
        weights = list(net.parameters())
        self.momenta = {
            weight: torch.zeros_like(weight) for weight in weights if weight.ndim == 4 and min(weight.shape[:2]) > 4
        }
        self.adam = torch.optim.AdamW([w for w in weights if w not in self.momenta], weight_decay=0, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in self.momenta.items():
            assert kernel.grad is not None
            update = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.05), 0.95).flatten(1)
            update /= update.norm() + 1e-9
            for _ in range(5):  # Newton-Schulz steps toward the nearest orthogonal matrix
                gram = update @ update.T
                update = update.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445)
            kernel.mul_(1 - 0.05 * rate).sub_(update.view(kernel.shape), alpha=0.2 * rate * update.shape[1] ** 0.5)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()

    def state_dict(self) -> dict[str, Any]:
        return {"momenta": list(self.momenta.values()), "adam": self.adam.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for momentum, saved in zip(self.momenta.values(), state["momenta"], strict=True):
            momentum.copy_(saved)
        self.adam.load_state_dict(state["adam"])
