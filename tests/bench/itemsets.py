"""Itemset mining beside Borgelt's fpgrowth and eclat, and Uno's LCM.

With --count, Sentei takes items that are frequent all together in one step, which is most of its
lead on chess. On mushroom, most of its time goes to starting and reading.
"""

from pathlib import Path

from comparison import Bench, Workload, compare, number_in
from measure import DATA, Printed, Program, Words

ROWS = [
    ("chess", 600, "all"),
    ("mushroom", 100, "all"),
    ("retail", 3, "all"),
    ("T10I4D100K", 2, "all"),
    ("chess", 1000, "closed"),
    ("retail", 3, "closed"),
    ("chess", 800, "maximal"),
    ("T10I4D100K", 3, "maximal"),
]


def lcm_count(printed: Printed) -> int:
    """LCM prints the total, and then how many of them are empty."""
    total, empty = printed.out.split()[:2]
    return int(total) - int(empty)


def peers(bench: Bench, path: Path, support: int, mode: str, writing: bool) -> list[Program]:
    programs = []
    sink = ["/dev/null"] if writing else []
    for name in ("fpgrowth", "eclat"):
        if binary := bench.peer(name):
            # Without -S, sets that are in every row are left out.
            target = "-ts" if mode == "all" else f"-t{mode[0]}"
            count: Words = [binary, target, f"-s-{support}", "-S-1000000000", "-v (%a)", path]
            sets = number_in(r"\[(\d+) set\(s\)\]")
            programs.append(Program(name, [*count, *sink], sets, counting_command=count))
    if binary := bench.peer("lcm"):
        target = "F" if mode == "all" else mode[0].upper()
        command = [binary, target + "f" * writing, path, support, *sink]
        count = [binary, target, path, support]
        programs.append(Program("LCM", command, lcm_count, counting_command=count))
    return programs


def mining(bench: Bench) -> None:
    for title, options in [("writing FIMI lines", "--to=fimi"), ("counting", "--count")]:
        workloads = []
        for name, support, mode in ROWS:
            path = DATA / "itemsets" / f"{name}.dat"
            job = ["mine", "itemsets", path, "-m", support, *([f"--{mode}"] * (mode != "all"))]
            writing = options != "--count"
            default = Program(
                "Sentei's TSV", [bench.sentei, *job, "-j1"], lambda out: out.lines - 1
            )
            workloads.append(
                Workload(
                    f"{name} at {support}, {mode}",
                    [*job, options],
                    peers(bench, path, support, mode, writing),
                    [default] * writing,
                )
            )
        compare(bench, f"Itemsets, {title}", workloads)
