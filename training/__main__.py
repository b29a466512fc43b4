"""python -m training: build the assets, train, export."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from training import assets, sprites, train, weights
from training.assets import ASSETS, WORK
from vision.networks import SHIPPED

ROOT = Path(__file__).parent.parent

app = typer.Typer(
    help="Train Dicewell's two networks. See docs/training.md.", no_args_is_help=True, add_completion=False
)


class Network(StrEnum):
    FACES = "faces"
    FINDER = "finder"


@app.command("assets")
def build_assets(
    photos: Annotated[Path | None, typer.Option(help="A folder of labelled photo sets to learn from too.")] = None,
    packages: Annotated[Path, typer.Option(help="Debian's packages, unpacked; fetched if absent.")] = WORK / "packages",
    out: Path = ASSETS,
) -> None:
    """Gather fonts, grounds, clutter and real dice into one file."""
    photo_sets = sorted(labels.parent for labels in photos.glob("*/labels.jsonl")) if photos else []
    if photos and not photo_sets:
        raise typer.BadParameter(f"no folder in {photos} has a labels.jsonl", param_hint="--photos")
    if not (packages / "usr").exists():
        assets.download(packages)
    out.parent.mkdir(parents=True, exist_ok=True)
    assets.build(packages, photo_sets, out)


@app.command("train")
def train_network(
    network: Network,
    minutes: Annotated[float, typer.Option(min=0, help="In all, counting what the checkpoint has had.")] = 45,
    rate: Annotated[float, typer.Option(min=0, help="The learning rate, before it falls to 0.")] = 0.001,
    start: Annotated[Path | None, typer.Option(exists=True, help="Weights; by default the shipped ones.")] = None,
    assets: Annotated[Path, typer.Option(exists=True)] = ASSETS,
    checkpoints: Annotated[Path, typer.Option(help="A run that was stopped resumes from here.")] = WORK,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="For a CPU that has it; a GPU always uses it.")] = False,
) -> None:
    """Train one network, on a GPU if there is one."""
    checkpoints.mkdir(parents=True, exist_ok=True)
    start = start or SHIPPED / f"{network}.onnx"
    checkpoint = checkpoints / f"{network}.pt"
    train.train(network, assets, checkpoint, start=start, seconds=60 * minutes, rate=rate, bfloat16=bfloat16)


@app.command()
def export(checkpoints: Path = WORK, out: Path = WORK / "models") -> None:
    """Write both networks as ONNX. One that has no checkpoint keeps its shipped weights."""
    out.mkdir(parents=True, exist_ok=True)
    for network, free_axes in ((Network.FACES, {0: "dice"}), (Network.FINDER, {2: "height", 3: "width"})):
        net, checkpoint = train.RECIPES[network].net(), checkpoints / f"{network}.pt"
        weights.load_weights(net, checkpoint if checkpoint.exists() else SHIPPED / f"{network}.onnx")
        weights.export(net, out / f"{network}.onnx", free_axes)


@app.command("sprites")
def draw_sprites(
    assets_file: Annotated[Path, typer.Option("--assets", exists=True)] = ASSETS,
    out: Path = ROOT / "dicewell" / "simulator" / "sprites",
) -> None:
    """Draw the virtual tray's dice."""
    sprites.draw_shipped(assets.Assets.load(assets_file), out)


if __name__ == "__main__":
    app()
