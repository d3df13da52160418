"""For spark-submit. Usage: lose_an_executor.py FILE. Prints JSON of what happened."""

import json
import sys
import threading
import time

import psutil
import sentei.spark
from sentei.spark import _parts
from sentei.spark._parts import Parts
from sentei.spark._session import session

context = session().sparkContext
tracker = context.statusTracker()
jvm = psutil.Process().parent()
seen = {"has_ui": context.uiWebUrl is not None}


def executors():
    """Only those that this application's own JVM started."""
    return [
        one for one in jvm.children() if "CoarseGrainedExecutorBackend" in " ".join(one.cmdline())
    ]


def kill_during_a_stage():
    victim = executors()[0]
    while not tracker.getActiveStageIds():
        time.sleep(0.005)
    victim.kill()


def ask(parts, question, questions=[], ask=Parts.ask):  # noqa: B006
    questions.append(question)
    if len(questions) == 2:
        seen["executors"] = len(executors())
        seen["addresses"] = sorted(
            {
                link.laddr.ip
                for process in [jvm, *jvm.children(recursive=True)]
                for link in process.net_connections()
                if link.status == psutil.CONN_LISTEN
            }
        )
        threading.Thread(target=kill_during_a_stage).start()
    return ask(parts, question)


while len(context._jsc.sc().statusTracker().getExecutorInfos()) < 3:  # The driver counts as one.
    time.sleep(0.1)
Parts.ask = ask
_parts._PARTS_GATHERED = 0
found = sentei.spark.mine("trees", sys.argv[1], label="upos", min_support=2, partitions=10)
print(json.dumps({**seen, "rows": sorted(map(list, found.collect()))}))
