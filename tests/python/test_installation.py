"""The installed wheel, and the manual's notebook."""

import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nbclient
import nbformat
import pytest
import sentei


def test_the_wheel_has_the_command_and_serves_later_pythons():
    package = Path(sentei.__file__).parent
    if (package / "__init__.py").is_symlink():
        pytest.skip("the package is that of a build folder, not a wheel")
    assert "Tag: cp312-abi3-" in metadata.distribution("sentei").read_text("WHEEL")
    assert [module.name for module in package.glob("_core*.so")] == ["_core.abi3.so"]
    script = Path(sys.executable).with_name("sentei")
    version = subprocess.run([script, "--version"], capture_output=True, text=True)
    assert version.stdout.split() == ["sentei", sentei.__version__]
    assert sentei.__version__ == metadata.version("sentei")


def test_the_optional_libraries_are_not_needed():
    script = """
import sys
sys.modules.update(dict.fromkeys("sklearn spacy nltk networkx pyspark typing_extensions".split()))
import sentei
assert sentei.count("trees", ["(a b)"], min_support=1) == 3
assert len(sentei.join(["(a)"] * 2, within=0)) == 1
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_notebook_runs_and_draws(examples, tmp_path):
    notebook = nbformat.read(examples / "sentences.ipynb", as_version=4)
    # Sockets in a private folder, so that the kernel opens no port.
    client = nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    client.km = client.create_kernel_manager()
    client.km.transport, client.km.ip = "ipc", str(tmp_path / "kernel")
    client.execute(cleanup_kc=True)
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert any("image/svg+xml" in data for data in shown)
    assert sum("<svg" in data.get("text/html", "") for data in shown) == 4
