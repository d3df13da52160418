"""The time from a click in the explorer until its result is on the screen, in Chromium.

The times for GUM are medians of three visits, and those for its 100 copies are of one.
"""

import math
import os
import shutil
import statistics
import subprocess
from pathlib import Path

from comparison import Bench
from measure import DATA, print_header, print_row

# Each step clicks an element, or gives a control a value.
STEPS: list[tuple[str, str, str | None]] = [
    ("load the overview", "main h1", None),
    ("list the frequent patterns", "#to-patterns", None),
    ("turn the page", "#page-next", None),
    ("choose parts of speech", "#label", "upos"),
    ("open a pattern", "a.phrase", None),
    ("open a sentence's tree", "#line-1", None),
    ("list another node's words", "#node-2", None),
    ("spread it over genres", "#tab-spread", None),
    ("extend it", "#tab-extend", None),
    ("compare a genre with the rest", "#to-compare", None),
    ("compare another genre", "#a-1", None),
    ("compare by parts of speech", "#label", "upos"),
    ("compare by words and parts of speech", "#label", "lemma,upos"),
    ("open the search", "#to-search", None),
    ("sketch a word", "#q", "take"),
    ("list a request's matches", "#q", "pattern { V [upos=VERB]; V -[iobj]-> I; V -[obj]-> O }"),
    ("open a match", "#line-1", None),
    ("find similar sentences", ".opened a.button", None),
    ("find those of another", ".similar a", None),
]

# Gives the milliseconds until the result is drawn, and until the tests of a comparison are too.
# After 2 s it gives null, provided that progress is shown.
TIME_STEP = """
const [selector, value, done] = arguments;
const find = (wanted) => document.querySelector(wanted);
const until = async (test) => {
  while (!test()) await new Promise((resolve) => setTimeout(resolve, 2));
};
const step = async () => {
  await until(() => find(selector) && !find(selector).closest("[aria-busy]"));
  const start = selector === "main h1" ? 0 : performance.now();
  if (value === null) {
    find(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  } else {
    find(selector).value = value;
    find(selector).form.requestSubmit();
  }
  const times = [];
  for (const busy of ["[aria-busy]:not(#tests)", "[aria-busy]"]) {
    await until(() => !find(busy) || (performance.now() - start > 2000 && find(".progress")));
    const isDone = !find(busy);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(isDone ? performance.now() - start : null);
  }
  return find(".error")?.textContent ?? times;
};
step().then(done);
"""


def visit(sentei: Path, corpus: Path) -> dict[str, float]:
    """Takes the steps on a new server in a new browser, so that nothing is remembered."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    flags = ["headless", "disable-gpu", "disable-background-networking", "window-size=1280,900"]
    for flag in flags + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    words = [str(sentei), "explore", str(corpus), "--no-browser"]
    times = {}
    with (
        webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser,
        subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            assert server.stdout
            browser.set_script_timeout(600)
            browser.get(server.stdout.readline().decode())
            for name, selector, value in STEPS:
                outcome = browser.execute_async_script(TIME_STEP, selector, value)
                if isinstance(outcome, str):
                    raise SystemExit(f"The explorer could not {name}: {outcome}")
                shown, tested = (math.inf if time is None else time for time in outcome)
                times[name] = shown
                if selector == "#to-compare":
                    times["and test it"] = tested
        finally:
            server.terminate()
    return times


def latency(bench: Bench) -> None:
    gum = DATA / "conllu/en_gum-train.conllu"
    saved = bench.folder / "gum.sentei"
    subprocess.run([bench.sentei, "save", *[gum] * 100, "-q", "-o", saved], check=True)
    small = [visit(bench.sentei, gum) for _ in range(3)]
    large = visit(bench.sentei, saved)
    saved.unlink()

    print_header("From a click to its result", "click", "GUM, ms", "100 saved copies, ms")
    for name, time in large.items():
        both = statistics.median(one[name] for one in small), time
        print_row(name, *("progress" if one == math.inf else f"{one:,.0f}" for one in both))
