"""Packs a repaired wheel anew, with the licences of the libraries and headers that went into it.

usage: add_licenses.py WHEEL BUILD_FOLDER OUTPUT_FOLDER

The texts come from the installed Debian packages. A file that no package owns is an error.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

COMMON_LICENSES = Path("/usr/share/common-licenses")


def lines_of(*command: str | Path) -> list[str]:
    return subprocess.check_output(command, text=True).splitlines()


def carried_libraries(folder: Path) -> list[str]:
    """Patterns for the libraries' first paths, without the hash that auditwheel adds to a name."""
    return ["*/" + re.sub(r"-[0-9a-f]{8}\.", ".", path.name) for path in folder.glob("*.so*")]


def included_headers(build: Path) -> set[str]:
    """The system's headers that the compiler read. Some libraries have nothing else."""
    read = {line.strip() for line in lines_of("ninja", "-C", build, "-t", "deps")}
    return {os.path.normpath(path) for path in read if path.startswith("/usr/include/")}


def owners(paths: list[str]) -> list[str]:
    found = lines_of("dpkg-query", "--search", *paths)
    return sorted({name for line in found for name in line.split(": ")[0].split(", ")})


def copy_debian_licenses(package: str, folder: Path) -> None:
    name = package.split(":")[0]
    notice = Path("/usr/share/doc", name, "copyright")
    # Debian's notice may only refer to a common text, or sum up one that the package has in full.
    common = re.findall(rf"{COMMON_LICENSES}/([\w.-]*\w)", notice.read_text(errors="replace"))
    own = [Path(path) for path in lines_of("dpkg-query", "--listfiles", package)]
    own = [path for path in own if re.fullmatch(r"(LICENSE|COPYING|NOTICE)(\..*)?", path.name)]
    folder.mkdir(parents=True, exist_ok=True)
    for text in [notice, *(COMMON_LICENSES / each for each in common), *own]:
        shutil.copy(text, folder)


def copy_nanobind_licenses(licenses: Path) -> None:
    files = {file.name: file for file in metadata.files("nanobind") or []}
    # nanobind has a copy of robin-map, whose licence is the comment that opens its header.
    robin_map = files["robin_map.h"].read_text().split("#ifndef")[0]
    for name, text in {"nanobind": files["LICENSE"].read_text(), "robin-map": robin_map}.items():
        (licenses / name).mkdir()
        (licenses / name / "LICENSE").write_text(text)


def add_licenses(libraries: Path, build: Path) -> None:
    licenses = libraries / "licenses"
    rows = ["package\tsource\tversion"]
    for package in owners([*carried_libraries(libraries), *included_headers(build)]):
        form = "${Package}\t${source:Package}\t${source:Version}"
        rows += lines_of("dpkg-query", "--show", f"--showformat={form}", package)
        copy_debian_licenses(package, licenses / rows[-1].split("\t")[1])
    (licenses / "packages.tsv").write_text("".join(f"{row}\n" for row in dict.fromkeys(rows)))
    copy_nanobind_licenses(licenses)


def main() -> None:
    wheel, build, output = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        lines_of(sys.executable, "-m", "wheel", "unpack", "--dest", folder, wheel)
        (unpacked,) = Path(folder).iterdir()
        add_licenses(unpacked / "sentei.libs", build)
        lines_of(sys.executable, "-m", "wheel", "pack", "--dest-dir", output, unpacked)


if __name__ == "__main__":
    main()
