"""How often the fairness test accuses a fair die, and catches a loaded one, when it is looked at after every throw."""

import math
import random

import typer

from dicewell.stats.fairness import ENOUGH_THROWS, FALSE_ALARMS, LEAST_THROWS, log_evidence


def _accused(luck: random.Random, sides: int, favour: float, throws: int) -> bool:
    counts, weights = [0] * sides, [favour] + [(sides - favour) / (sides - 1)] * (sides - 1)
    for thrown, face in enumerate(luck.choices(range(sides), weights, k=throws), 1):
        counts[face] += 1
        if thrown >= LEAST_THROWS and log_evidence(counts) >= -math.log(FALSE_ALARMS):
            return True
    return False


def main(dice: int = 2000, seed: int = 1) -> None:
    luck = random.Random(seed)
    for sides, enough in ENOUGH_THROWS.items():
        for favour, throws in ((1, 1000), (2, enough), (1.5, enough)):
            accused = sum(_accused(luck, sides, favour, throws) for _ in range(dice))
            print(
                f"d{sides}, one face at {favour} times its share, {throws} throws: {accused / dice:.2%} called loaded"
            )


if __name__ == "__main__":
    typer.run(main)
