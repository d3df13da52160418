import subprocess
import sys

import pytest
from support import SENTEI


@pytest.mark.parametrize("topic", ["trees", "itemsets", "sequences"])
def test_counts_equal_those_of_other_programs(shared, topic):
    check = [sys.executable, shared / "expected" / "check", SENTEI, topic]
    done = subprocess.run(check, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
