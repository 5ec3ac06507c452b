#!/usr/bin/env python3
"""Stops real runs at random moments, and checks their exports and their ratings by separate games.

Each run's result is kept in FOLDER, so a second call goes on from there. docs/ratings.md has the
method and the figures.
"""

import argparse
import json
import math
import os
import random
import re
import shutil
import signal
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TWINZERO = os.environ.get("TWINZERO", str(ROOT / "out/bin/twinzero"))
KINDS = ["plain", "no evaluator", "collapse", "plain", "strong start", "collapse, no evaluator"]
# The judge plays each rival so many games, and keeps so many of the best for the next round.
ROUNDS = [(4, 8), (20, 3), (60, 1)]
FINAL_GAMES = 200


def call(*arguments: object) -> str:
    command = [TWINZERO, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def train(seconds: float, *arguments: object) -> None:
    """Trains on one thread, and presses Ctrl-C after so long."""
    command = [TWINZERO, "train", "--threads=1", "--dashboard=off", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as trainer:
        time.sleep(seconds)
        trainer.send_signal(signal.SIGINT)
    if trainer.returncode != 0:
        raise subprocess.CalledProcessError(trainer.returncode, command)


def leads_over(run: Path, exported: int, rivals: list[int], games: int) -> dict[int, float]:
    """Each rival's lead over the exported generation, in fresh games of 400 nodes a move."""
    players = [f"{run}@{generation}" for generation in [exported, *rivals]]
    limits = ["--nodes=400", "--max-moves=150", f"--games={games}", f"--seed={games}"]
    result = json.loads(call("match", *players, "--gauntlet", *limits, "--quiet", "--json"))
    return {rival: -each["elo"] for rival, each in zip(rivals, result["pairings"], strict=True)}


def judge(run: Path, exported: int) -> tuple[int, float]:
    """The strongest of the other generations that the run holds, and its lead."""
    held = sorted((int(file.stem) for file in (run / "networks").iterdir()), reverse=True)
    rivals = [generation for generation in held if generation != exported]
    for games, kept in ROUNDS:
        leads = leads_over(run, exported, rivals, games)
        rivals = sorted(rivals, key=lambda rival: -leads[rival])[:kept]
    return rivals[0], leads_over(run, exported, rivals, FINAL_GAMES)[rivals[0]]


def stated(run: Path) -> dict[int, tuple[float, float]]:
    """The ratings that `status` gives, with their 95% errors."""
    rows = json.loads(call("status", "--run", run, "--json"))["ratings"]
    return {
        row["generation"]: (row["rating"], row["rating_error"]) for row in rows if row.get("rating")
    }


def trial(folder: Path, number: int) -> dict[str, Any]:
    kept = folder / f"{number}.json"
    if kept.exists():
        return dict(json.loads(kept.read_text()))
    luck = random.Random(number)
    game, kind = ["chess", "xiangqi"][number % 2], KINDS[number // 2 % len(KINDS)]
    seconds = math.exp(luck.uniform(math.log(10), math.log(180)))
    run = folder / str(number)
    shutil.rmtree(run, ignore_errors=True)
    flags = [f"--run={run}", f"--game={game}", *(["--no-evaluator"] * ("no evaluator" in kind))]
    if kind == "strong start":
        flags.append(f"--init={ROOT}/networks/{game}.safetensors")
    if "collapse" in kind:
        train(0.7 * seconds, *flags)
        train(0.3 * seconds, *flags, f"--set=learner.learning_rate={luck.choice([0.02, 0.2])}")
    else:
        train(seconds, *flags)

    before, start = stated(run), time.monotonic()
    said = call("export", "--run", run, "--out", folder / f"{number}.safetensors")
    export_seconds, load = time.monotonic() - start, os.getloadavg()[0]
    exported = int(re.findall(r"Wrote generation (\d+)", said)[0])
    after = stated(run)
    rival, lead = judge(run, exported)
    intervals = []
    for generation in {exported, luck.choice(sorted(before or after or [exported]))}:
        strength = call(
            "strength", f"{run}@{generation}", "--error=50", "--concurrency=1", "--json"
        )
        measured = json.loads(strength)["rating"]
        intervals += [
            [when, generation, *ratings[generation], measured]
            for when, ratings in [("before", before), ("after", after)]
            if generation in ratings
        ]
    result = {
        "game": game,
        "kind": kind,
        "seconds": seconds,
        "load": load,
        "export_seconds": export_seconds,
        "newest": max(int(file.stem) for file in (run / "networks").iterdir()),
        "exported": exported,
        "rival": rival,
        "rival_lead": lead,
        "intervals": intervals,
    }
    kept.write_text(json.dumps(result) + "\n")
    shutil.rmtree(run)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=36)
    parser.add_argument("--jobs", type=int, default=2, help="runs at once, which keep it busy")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda number: trial(options.folder, number), range(options.runs)))

    print("| Runs | Count | Mean Elo lost | Most lost | Slowest export | Intervals that cover |")
    for kind in [*dict.fromkeys(KINDS), "all"]:
        some = [each for each in results if kind in (each["kind"], "all")]
        if not some:
            continue
        lost = [max(each["rival_lead"], 0) for each in some]
        covers = [
            abs(rating - measured) <= error
            for each in some
            for _, _, rating, error, measured in each["intervals"]
        ]
        slowest = max(each["export_seconds"] for each in some)
        print(
            f"| {kind} | {len(some)} | {statistics.mean(lost):.0f} | {max(lost):.0f} "
            f"| {slowest:.1f} s | {sum(covers)} of {len(covers)} |"
        )


if __name__ == "__main__":
    main()
