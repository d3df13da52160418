import re

from support import ROOT

ORDER = ["lib", "miners", "learners", "apps"]


def test_includes_run_one_way():
    seen = set()
    for part in ORDER:
        for path in (ROOT / part).rglob("*"):
            if path.suffix in (".h", ".cpp"):
                seen |= {(part, to) for to in re.findall(r'#include "(\w+)/', path.read_text())}
    assert ("apps", "lib") in seen
    assert [(own, to) for own, to in seen if ORDER.index(to) > ORDER.index(own)] == []
