"""Runs `sentei mine` or `sentei query` on Spark.

usage: python -m sentei.spark mine KIND FILE... [--partitions N] [the options of sentei mine]
       python -m sentei.spark query REQUEST FILE... [--partitions N] [the options of sentei query]

--partitions is the number of tasks; by default, one for each core or each 128 MB. These are
refused: standard input, --per documents, --complete, --extends, --threads, formats other than tsv,
csv and jsonl, and the column dispersion.
"""

import argparse
import os
import signal
import sys
from functools import partial

from .. import _core
from ._files import Files
from ._queries import Streamed


class _Terminal:
    """A listener for `_core`."""

    def on_text(self, text: bytes) -> None:
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()

    def on_note(self, message: str) -> None:
        print(f"sentei: {message}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser("python -m sentei.spark", add_help=False, allow_abbrev=False)
    parser.add_argument("--partitions", type=int)
    own, words = parser.parse_known_args()
    if not {"-h", "--help"}.isdisjoint(words):
        print(__doc__, flush=True)
        words = ["query" if words[0] == "query" else "mine", "--help"]
    try:
        if words[:1] not in (["mine"], ["query"]):
            raise _core.UsageError("only mine and query run on Spark from here; see --help")
        with Streamed(Files([]), own.partitions, may_gather=words[0] == "mine") as parts:
            summary = _core.run_command_line(
                list(map(os.fsencode, words)), partial(_core.in_parts, parts), _Terminal()
            )
        if summary:
            print(summary, file=sys.stderr)
    except _core.Error as error:
        print(f"sentei: {getattr(error, 'in_flags', error)}", file=sys.stderr)
        return 2 if isinstance(error, _core.UsageError) else 1
    except BrokenPipeError:
        pass
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(main())
