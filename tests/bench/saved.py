"""A saved corpus against its text.

A pattern with a rare word gains most, as the records that lack it are never built.
"""

from comparison import Bench
from measure import DATA, Program, Words, inspect, median_seconds, print_header, print_row

PATTERNS = {
    "(lemma=take (>obj upos=NOUN))": (),
    "(give (>iobj me))": ("--label", "form"),
    "(VERB (>obj NOUN))": ("--label", "upos"),
}


def program(bench: Bench, *arguments: object) -> Program:
    command: Words = [bench.sentei, *arguments, "-j2"]
    return Program("sentei", command, lambda printed: int(printed.out))


def corpus(bench: Bench) -> None:
    gum = (DATA / "conllu/en_gum-train.conllu").read_bytes()
    text, saved = bench.folder / "gum.conllu", bench.folder / "gum.sentei"
    print_header("Saving", "GUM copies", "text, MB", "saved, MB", "ratio", "s", "peak MB")
    for copies in (1, 100):
        with open(text, "wb") as file:
            file.writelines([gum] * copies)
        saving = program(bench, "save", text, "-o", saved)
        peak = inspect(saving, bench.folder).megabytes
        (time,) = median_seconds([saving], bench.folder, runs=1)
        before, after = text.stat().st_size / 1e6, saved.stat().st_size / 1e6
        sizes = (f"{before:.1f}", f"{after:.1f}", f"{after / before:.2f}")
        print_row(copies, *sizes, f"{time:.2f}", f"{peak:.0f}")

    print_header("`find --count` in 100 copies", "pattern", "text, s", "saved, s", "times as fast")
    for pattern, options in PATTERNS.items():
        both = [
            program(bench, "find", "trees", pattern, path, "--count", *options)
            for path in (text, saved)
        ]
        counts = {inspect(one, bench.folder).out for one in both}
        if len(counts) > 1:
            raise SystemExit(f"The counts of {pattern} differ: {counts}")
        slow, fast = median_seconds(both, bench.folder)
        print_row(f"`{pattern}`", f"{slow:.2f}", f"{fast:.3f}", f"{slow / fast:.0f}")
    text.unlink()
    saved.unlink()
