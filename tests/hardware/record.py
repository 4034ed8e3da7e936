#!/usr/bin/env python3
"""Record what a real GPU prints and counts: record.py [--jobs N] [--arch ARCH] [--keep FOLDER] PATH...

Every NAME.cu, given or in a given folder, gets a NAME.json beside it, for score.py to read.
It needs nvcc, cuobjdump, nvdisasm and ncu on the PATH, and the right to read the GPU's counters.
"""
import argparse
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RECORDED_LAUNCHES = 12
TIMEOUT_S = 120
TRAFFIC = {
    "global_load": "global_op_ld",
    "global_store": "global_op_st",
    "global_atomic": "global_op_atom",
    "global_reduction": "global_op_red",
    "local_load": "local_op_ld",
    "local_store": "local_op_st",
}
COUNTERS = {
    **{
        f"{name}_{unit}": f"l1tex__t_{unit}_pipe_lsu_mem_{op}.sum"
        for name, op in TRAFFIC.items()
        for unit in ("requests", "sectors")
    },
    "shared_load_wavefronts": "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
    "shared_store_wavefronts": "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
}
# Metrics with one value for each machine instruction. Those of transactions have an `_ideal` twin.
TRANSACTIONS = {"global": "memory_l2_theoretical_sectors_global", "shared": "memory_l1_wavefronts_shared"}
LANES = "thread_inst_executed_true"
OPERATIONS = {
    **dict.fromkeys(("LD", "LDG", "LDS", "LDSM", "LDGSTS"), "load"),
    **dict.fromkeys(("ST", "STG", "STS", "STSM"), "store"),
    **dict.fromkeys(("ATOM", "ATOMG", "ATOMS", "RED", "REDG"), "atomic"),
}

Json = dict[str, Any]


@dataclass
class Instruction:
    opcode: str
    line: int | None  # The innermost line in the program's own file.


def run(*command: str | Path, folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=TIMEOUT_S)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed: {(done.stderr or done.stdout).strip()[-600:]}")
    return done.stdout


def read_listing(listing: str, source: Path) -> dict[str, dict[int, Instruction]]:
    """Each kernel's instructions by offset, from the output of `nvdisasm -gi`."""
    kernels: dict[str, dict[int, Instruction]] = {}
    instructions: dict[int, Instruction] = {}
    places: list[tuple[str, str]] = []  # The chain of inlined calls since the last instruction, innermost first.
    line = None
    for text in listing.splitlines():
        if section := re.match(r"\s*\.section\s+\.text\.([^,]+)", text):
            instructions = kernels.setdefault(section[1], {})
        elif "//## File" in text:
            places += re.findall(r'"([^"]+)", line (\d+)', text)
        elif found := re.match(r"\s*/\*([0-9a-f]+)\*/\s+(?:@\S+\s+)?([\w.]+)", text):
            if places:
                line = next((int(number) for file, number in places if Path(file).name == source.name), None)
                places = []
            instructions[int(found[1], 16)] = Instruction(found[2], line)
    return kernels


def by_address(action: Any, name: str) -> dict[int, int]:
    metric = action.metric_by_name(name)
    if metric is None or not metric.has_correlation_ids():
        return {}
    addresses = metric.correlation_ids()
    return {addresses.as_uint64(i): metric.as_uint64(i) for i in range(metric.num_instances())}


def line_rows(action: Any, instructions: dict[int, Instruction]) -> list[Json]:
    """The figures of each machine instruction, summed by line, space and operation."""
    lanes = by_address(action, LANES)
    start = action.metric_by_name("launch__function_pcs").as_uint64(0)
    rows: dict[tuple[int, str, str], Json] = {}
    for space, metric in TRANSACTIONS.items():
        ideal = by_address(action, f"{metric}_ideal")
        for address, transactions in sorted(by_address(action, metric).items()):
            instruction = instructions.get(address - start)
            op = instruction and OPERATIONS.get(instruction.opcode.split(".")[0])
            if not (transactions and instruction and instruction.line and op):
                continue
            empty = {"line": instruction.line, "space": space, "op": op}
            empty |= {"transactions": 0, "ideal_transactions": 0, "lanes": 0, "instructions": {}}
            row = rows.setdefault((instruction.line, space, op), empty)
            row["transactions"] += transactions
            row["ideal_transactions"] += ideal[address]
            row["lanes"] += lanes[address]
            row["instructions"][instruction.opcode] = row["instructions"].get(instruction.opcode, 0) + 1
    return [rows[key] for key in sorted(rows)]


def launch_record(action: Any, kernels: dict[str, dict[int, Instruction]]) -> Json:
    def value(name: str) -> int:
        return round(action.metric_by_name(name).value())

    instructions = kernels[action.name(action.NameBase_MANGLED)]
    counters = {name: value(metric) for name, metric in COUNTERS.items()}
    # Device printf and malloc run outside the kernel's own code, and add traffic of their own.
    calls_out = any(instruction.opcode.startswith("CALL.ABS") for instruction in instructions.values())
    return {
        "kernel": action.name(action.NameBase_FUNCTION),
        "grid": [value(f"launch__grid_dim_{axis}") for axis in "xyz"],
        "block": [value(f"launch__block_dim_{axis}") for axis in "xyz"],
        "global_requests": {} if calls_out else {op: counters[f"global_{op}_requests"] for op in ("load", "store")},
        "counters": {name: count for name, count in counters.items() if count},
        "lines": line_rows(action, instructions),
    }


def profile(source: Path, arch: str, folder: Path) -> Json:
    """Builds, runs and profiles one program, leaving its files in `folder`."""
    run("nvcc", "-O3", "-std=c++17", f"-arch={arch}", "-lineinfo", "-o", "program", source, folder=folder)
    plain = subprocess.run(["./program"], cwd=folder, capture_output=True, text=True, timeout=TIMEOUT_S)
    run("cuobjdump", "-xelf", "all", "program", folder=folder)
    listing = "".join(run("nvdisasm", "-gi", "-c", cubin, folder=folder) for cubin in sorted(folder.glob("*.cubin")))
    (folder / "listing.txt").write_text(listing)
    choices = ["--section=SourceCounters", f"--metrics={','.join(COUNTERS.values())}", "--section=LaunchStats"]
    limits = [f"--launch-count={RECORDED_LAUNCHES}", "--clock-control=none", "--cache-control=none"]
    run("ncu", *choices, *limits, "--force-overwrite", "--export=report", "./program", folder=folder)
    (folder / "program").unlink()
    return {"exit": plain.returncode, "stdout": plain.stdout}


def read_launches(source: Path, folder: Path) -> list[Json]:
    report = importlib.import_module("ncu_report").load_report(str(folder / "report.ncu-rep"))
    kernels = read_listing((folder / "listing.txt").read_text(), source)
    ranges = [report.range_by_idx(i) for i in range(report.num_ranges())]
    return [launch_record(each.action_by_idx(i), kernels) for each in ranges for i in range(each.num_actions())]


def format_record(head: Json, launches: list[Json]) -> str:
    """JSON with one launch or source line to a line, so that records diff well."""

    def opened(fields: Json, last: str) -> str:
        return json.dumps({name: value for name, value in fields.items() if name != last})[:-1] + f', "{last}": ['

    def launch_text(launch: Json) -> str:
        return " " + opened(launch, "lines") + ",".join(f"\n  {json.dumps(row)}" for row in launch["lines"]) + "]}"

    return opened(head, "launches") + "\n" + ",\n".join(map(launch_text, launches)) + "\n]}\n"


def record(source: Path, arch: str, gpu: str, keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve() / source.stem
        folder.mkdir(parents=True, exist_ok=True)
        head = {"gpu": gpu, **profile(source, arch, folder)}
        source.with_suffix(".json").write_text(format_record(head, read_launches(source, folder)))


def describe_tools() -> tuple[str, str]:
    """The GPU's name with the tools' versions, and the Nsight Compute version alone."""

    def version(tool: str, pattern: str) -> str:
        return re.findall(pattern, run(tool, "--version", folder=Path()))[0]

    name = run("nvidia-smi", "--query-gpu=name", "--format=csv,noheader", folder=Path()).splitlines()[0]
    nvcc, ncu = version("nvcc", r"release (\d+\.\d+)"), version("ncu", r"Version (\d+\.\d+)")
    return f"{name}, nvcc {nvcc} -O3, Nsight Compute {ncu}", ncu


def find_report_module(version: str) -> None:
    """Puts the `ncu_report` module that ships with Nsight Compute on the import path."""
    beside = Path(shutil.which("ncu") or "").resolve().parent
    homes = [beside, *beside.parent.glob(f"nsight-compute-{version}*"), *Path("/opt/nvidia").glob(f"*/{version}*")]
    sys.path += [str(home / "extras" / "python") for home in homes]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--jobs", type=int, default=min(8, os.cpu_count() or 1))
    parser.add_argument("--arch", default="native", help="as nvcc's -arch takes it")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep each report and disassembly")
    parser.add_argument("paths", nargs="+", type=Path)
    args = parser.parse_args()
    sources = [s.resolve() for path in args.paths for s in (sorted(path.rglob("*.cu")) if path.is_dir() else [path])]
    gpu, version = describe_tools()
    failures = 0
    with ProcessPoolExecutor(args.jobs, initializer=find_report_module, initargs=(version,)) as pool:
        jobs = {pool.submit(record, source, args.arch, gpu, args.keep): source for source in sources}
        for job in as_completed(jobs):
            if fault := job.exception():
                failures += 1
                print(f"{jobs[job].name}: {fault}", file=sys.stderr)
    print(f"recorded {len(sources) - failures} of {len(sources)} programs")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
