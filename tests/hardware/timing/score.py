"""Scores the time model against measured.tsv: score.py CLI [FOLDER...]."""

import csv
import json
import math
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
TOLERANCE = 1.5


def estimates(cli: str, program: str) -> list[tuple[float, str]]:
    command = [cli, "analyze", "--json", "--no-fixes", str(HERE / f"{program}.cu")]
    launches = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)["launches"]
    return [(launch["estimated_us"], launch["limit"]["kind"]) for launch in launches]


def off_by(estimate: float, measurement: float) -> float:
    return math.exp(abs(math.log(estimate / measurement)))


def score(cli: str, rows: list[dict[str, str]]) -> str:
    close_ratios = close_times = false_gains = 0
    for row in rows:
        (before, limit), (after, _) = estimates(cli, row["program"])
        real_before, real_after = float(row["before_us"]), float(row["after_us"])
        ratio, real_ratio = before / after, real_before / real_after
        is_close, is_false_gain = off_by(ratio, real_ratio) <= TOLERANCE, ratio > 1.3 and real_ratio < 1.1
        close_ratios += is_close
        false_gains += is_false_gain
        close_times += (off_by(before, real_before) <= TOLERANCE) + (off_by(after, real_after) <= TOLERANCE)
        print(
            f"{' ' if is_close and not is_false_gain else '*'} {row['program']:40} {ratio:6.2f} for {real_ratio:6.2f}"
            f"   {before:.0f}/{after:.0f} us for {real_before:.0f}/{real_after:.0f}, {limit}"
        )
    return (
        f"{close_ratios} of {len(rows)} ratios and {close_times} of {2 * len(rows)} times within {TOLERANCE}; "
        f"{false_gains} gains above 1.3 where the GPU gains under 1.1"
    )


def main() -> None:
    cli, *folders = sys.argv[1:]
    rows = list(csv.DictReader((HERE / "measured.tsv").read_text().splitlines(), delimiter="\t"))
    for folder in folders or ["calibration", "unseen"]:
        print(f"{folder}: {score(cli, [row for row in rows if row['program'].startswith(f'{folder}/')])}")


if __name__ == "__main__":
    main()
