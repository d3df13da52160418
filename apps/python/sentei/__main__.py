"""Hands over to the `sentei` program that the package carries."""

import os
import sys


def main() -> None:
    os.execv(os.path.join(os.path.dirname(__file__), "sentei"), ["sentei", *sys.argv[1:]])


if __name__ == "__main__":
    main()
