"""A wheel of `make wheel`, once it is installed."""

import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
import sentei

PACKAGE = Path(sentei.__file__).parent
LIBRARIES = PACKAGE.with_name("sentei.libs")
GARDEN = Path(__file__).parents[2] / "docs/examples/garden.conllu"
# These are among the libraries that manylinux asks of every system.
OF_THE_SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|gcc_s|stdc\+\+|z))\.so")


def taken_from_elsewhere(listing):
    loaded = {Path(path).resolve() for path in re.findall(r"/\S+\.so[.\d]*", listing)}
    assert len(loaded) > 10
    outside = [path for path in loaded if path.parent != LIBRARIES.resolve()]
    return [path for path in outside if not OF_THE_SYSTEM.match(path.name)]


def test_the_tag_is_manylinux_and_from_312_the_stable_abi():
    own = f"cp3{sys.version_info.minor}"
    python = "cp312-abi3" if sys.version_info >= (3, 12) else f"{own}-{own}"
    assert f"Tag: {python}-manylinux_" in metadata.distribution("sentei").read_text("WHEEL")


def test_the_module_loads_the_libraries_of_the_wheel():
    listing = subprocess.check_output(["ldd", sentei._core.__file__], text=True)
    assert taken_from_elsewhere(listing) == []


def test_so_does_the_running_explorer():
    words = [PACKAGE / "sentei", "explore", GARDEN, "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        address = server.stdout.readline()
        mapped = Path(f"/proc/{server.pid}/maps").read_text()
        server.terminate()
    assert address.startswith("http://127.0.0.1:")
    assert taken_from_elsewhere(mapped) == []


def test_each_library_is_there_once():
    names = [file.name for file in metadata.files("sentei") if ".so" in file.name]
    stems = [re.sub(r"(-[0-9a-f]{8})?\.so.*", "", name) for name in names]
    assert "libicudata" in stems and len(set(stems)) == len(stems)


@pytest.mark.parametrize(
    "library, words",
    [
        ("boost*", "Permission is hereby granted, free of charge, to any person or organization"),
        ("cli11", "Redistribution and use"),
        ("cpp-httplib", "Permission is hereby granted"),
        ("expat", "Permission is hereby granted"),
        ("fmtlib", "Permission is hereby granted"),
        ("highway", "END OF TERMS AND CONDITIONS"),
        ("icu", "UNICODE, INC. LICENSE"),
        ("libarchive", "Redistribution and use"),
        ("libzstd", "Redistribution and use"),
        ("nanobind", "Redistribution and use"),
        ("nettle", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("nlohmann-json3", "Permission is hereby granted"),
        ("onetbb", "END OF TERMS AND CONDITIONS"),
        ("openssl", "END OF TERMS AND CONDITIONS"),
        ("pugixml", "Permission is hereby granted"),
        ("re2", "Redistribution and use"),
        ("robin-map", "Permission is hereby granted"),
        ("xxhash", "Redistribution and use"),
    ],
)
def test_licences_come_in_full(library, words):
    texts = [path.read_text(errors="replace") for path in LIBRARIES.glob(f"licenses/{library}/*")]
    assert words in " ".join("".join(texts).split())
