"""python -m training: build the assets, train, export, calibrate."""

import itertools
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import torch
import typer
from rich.progress import track

from training import assets, calibration, export, photos, pool, sprites, staging, train, weights
from training.assets import ASSETS, WORK
from training.nets import standardised
from training.studio import Studio
from vision.reading.calibrator import Calibrator
from vision.reading.networks import SHIPPED

ROOT = Path(__file__).parent.parent
MODELS = WORK / "models"
_RANGE_BATCHES = 4  # from which the range of each 8-bit layer is taken
_RETAKES = 4  # of each real photo

app = typer.Typer(
    help="Train Dicewell's three networks. See docs/training.md.", no_args_is_help=True, add_completion=False
)


class Network(StrEnum):
    FINDER = "finder"
    SHAPES = "shapes"
    FACES = "faces"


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


@app.command("dice")
def render_dice(
    count: Annotated[int, typer.Option(min=144)] = 40_000,
    assets_file: Annotated[Path, typer.Option("--assets", exists=True)] = ASSETS,
) -> None:
    """Render more dice to train on, beside the assets. A thousand take 66 MB."""
    if gpu := torch.cuda.is_available():
        torch.set_default_device("cuda")
    pool.render_files(assets.Assets.load(assets_file), pool.dice_folder(assets_file), count, 96 if gpu else 6)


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
    """Train one network, on a GPU if there is one. If no dice have been rendered yet, that is done first."""
    checkpoints.mkdir(parents=True, exist_ok=True)
    if not any(pool.dice_folder(assets).glob("*.pt")):
        render_dice(assets_file=assets)
    start = start or weights.SHIPPED_FLOATS / f"{network}.pt"
    checkpoint = checkpoints / f"{network}.pt"
    train.train(network, assets, checkpoint, start=start, seconds=60 * minutes, rate=rate, bfloat16=bfloat16)


@app.command("export")
def export_networks(
    assets_file: Annotated[Path, typer.Option("--assets", exists=True)] = ASSETS,
    checkpoints: Path = WORK,
    out: Path = MODELS,
) -> None:
    """Write the networks in 8 bits, and their weights in floats. One with no checkpoint keeps its shipped weights."""
    out.mkdir(parents=True, exist_ok=True)
    loaded = assets.Assets.load(assets_file)
    studio = Studio(loaded, pool.Pool.load(loaded, pool.dice_folder(assets_file)))
    for network in Network:
        recipe = train.RECIPES[network]
        net = recipe.net()
        weights.load_weights(net, weights.latest_weights(network, checkpoints))
        weights.save_weights(net, out / f"{network}.pt")
        samples = (standardised(recipe.draw(studio, recipe.cpu_batch)[0].nan_to_num()) for _ in range(_RANGE_BATCHES))
        (out / f"{network}.tflite").write_bytes(export.quantised(net, samples))
    Calibrator.load(SHIPPED).save(out)  # until `calibrate` replaces it


@app.command()
def calibrate(
    sets: Annotated[
        list[Path] | None, typer.Argument(exists=True, help="Photo sets whose held-back quarter no network has seen.")
    ] = None,
    scenes: Annotated[int, typer.Option(min=10, help="Of newly rendered dice.")] = 3200,
    assets_file: Annotated[Path, typer.Option("--assets", exists=True)] = ASSETS,
    models: Annotated[Path, typer.Option(exists=True)] = MODELS,
) -> None:
    """Fit the calibrator to the exported networks, and write it beside them."""
    loaded = assets.Assets.load(assets_file)
    unseen = assets_file.with_name("unseen-dice")
    if not any(unseen.glob("*.pt")):
        pool.render_files(loaded, unseen, max(144, 2 * scenes), 6)
    studio = Studio(loaded, pool.Pool.load(loaded, unseen))
    real = [photo for folder in sets or [] for photo in photos.with_true_spots(photos.labelled(folder, held_back=True))]
    pictures = itertools.chain(
        (staging.staged(studio) for _ in track(range(scenes), "Rendered")),
        (staging.retaken(photo) for photo in track(real * _RETAKES, "Real")),
    )
    calibration.fitted(list(calibration.examples(models, pictures))).save(models)


@app.command("sprites")
def draw_sprites(
    assets_file: Annotated[Path, typer.Option("--assets", exists=True)] = ASSETS,
    out: Path = ROOT / "dicewell" / "simulator" / "sprites",
) -> None:
    """Draw the virtual tray's dice."""
    sprites.draw_shipped(assets.Assets.load(assets_file), out)


if __name__ == "__main__":
    app()
