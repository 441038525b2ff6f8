"""The speed baseline for exact odds: estimate them by compiled sampling, as build simulators do.

Needs numpy and numba; the product must not. 40,000 battles give +-0.5 points at 95% confidence.
usage: sampler.py A.json B.json [BATTLES]      or import it and call sample(first, second)
"""

import json
import sys
import time
from math import lcm
from pathlib import Path

import numpy as np
from numba import njit

DODGE = {"physical": "defense", "mental": "defiance"}
ARMOR = {"matter": "toughness", "energy": "resistance", "psi": "willpower"}
NEVER = 2**62


@njit(inline="always")
def roll(state: np.ndarray, sides: int) -> int:
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(((state[0] >> np.uint64(32)) * np.uint64(sides)) >> np.uint64(32)) + 1


@njit
def knockout_times(shots: np.ndarray, health: int, deadlines: np.ndarray, seed: int) -> np.ndarray:
    state = np.array([seed], np.uint64)
    times = np.full(len(deadlines), NEVER)
    for battle in range(len(deadlines)):
        left, healed = health, 0
        for i in range(len(shots)):
            when, healing, multiplier, accuracy, dodge, power, armor = shots[i]
            if when > deadlines[battle]:
                break
            left, healed = min(health, left + healing - healed), healing
            if roll(state, accuracy + dodge) <= accuracy:
                left += multiplier * (-roll(state, 2 * power) * power // (power + 5 * armor))
                if left <= 0:
                    times[battle] = when
                    break
    return times


def schedule(attacker: dict, target: dict, unit: int, bout: bool) -> np.ndarray:
    rows = []
    for a in attacker["attacks"]:
        when = np.arange(1, 20 * a["speed"] + 1) * (unit // a["speed"])
        fixed = (a["accuracy"], target[DODGE[a["class"]]], a["power"], target[ARMOR[a["type"]]])
        healing, multiplier = when * target["regeneration"] // unit, 2 ** (bout * np.maximum(-(-when // unit) - 10, 0))
        rows.append(np.column_stack([when, healing, multiplier, np.tile(fixed, (len(when), 1))]))
    shots = np.concatenate(rows)
    return shots[np.argsort(shots[:, 0], kind="stable")]


def sample(first: dict, second: dict, battles: int = 40_000, bout: bool = False) -> dict[str, float]:
    unit = lcm(*(a["speed"] for build in (first, second) for a in build["attacks"]))
    x = knockout_times(schedule(first, second, unit, bout), second["health"], np.full(battles, NEVER), 1)
    y = knockout_times(schedule(second, first, unit, bout), first["health"], x, 0x9E3779B9)
    ended = {
        "first": x < y,
        "second": y < x,
        "double_knockout": (x == y) & (x < NEVER),
        "timeout": (x == y) & (x == NEVER),
    }
    return {outcome: float(hits.mean()) for outcome, hits in ended.items()}


if __name__ == "__main__":
    builds = [json.loads(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:3]]
    sample(*builds, 1)  # compile before timing
    start = time.perf_counter()
    odds = sample(*builds, *map(int, sys.argv[3:4]))
    print(json.dumps({**odds, "ms": round((time.perf_counter() - start) * 1e3, 2)}))
