"""The networks' weights in floats, from which training starts and the 8-bit models are made."""

import copy
from pathlib import Path

import torch
from torch import nn

SHIPPED_FLOATS = Path(__file__).parent / "float_weights"


def latest_weights(network: str, checkpoints: Path) -> Path:
    checkpoint = checkpoints / f"{network}.pt"
    return checkpoint if checkpoint.exists() else SHIPPED_FLOATS / checkpoint.name


def load_weights(net: nn.Module, path: Path) -> None:
    """From a checkpoint, or from a file that `save_weights` wrote."""
    weights = torch.load(path, "cpu")["net"]
    if weights.keys() != net.state_dict().keys():
        raise ValueError(f"{path} holds another network")
    net.load_state_dict(weights)


def save_weights(net: nn.Module, path: Path) -> None:
    """In half precision, which is far finer than the 8 bits that are shipped."""
    torch.save({"net": copy.deepcopy(net).half().state_dict()}, path)
