"""The Spark session that a call uses."""

import os
import sys

from pyspark.errors import PySparkRuntimeError
from pyspark.sql import SparkSession

from .. import _core


def refuse_connect(*frames: object) -> None:
    """It has no RDDs, on which the parts of a corpus are kept."""
    if any(type(frame).__module__.startswith("pyspark.sql.connect") for frame in frames):
        cause = "this DataFrame is of such a session"
    elif "SPARK_REMOTE" in os.environ:
        cause = "SPARK_REMOTE asks for it"
    elif "SPARK_CONNECT_MODE_ENABLED" in os.environ:
        cause = "this process has such a session"
    else:
        return
    raise _core.UsageError(
        f"sentei.spark does not run on Spark Connect, and {cause}; run the script with "
        "spark-submit, or start a classic session with SparkSession.builder.master(...), with no "
        "remote and with spark.api.mode set to classic"
    )


def session() -> SparkSession:
    """The active one, or that of spark-submit, or else a local one that listens on loopback."""
    refuse_connect()
    if (active := SparkSession.getActiveSession()) is not None:
        return active
    # SPARK_API_MODE and the package pyspark-connect change the default.
    builder = SparkSession.builder.appName("sentei").config("spark.api.mode", "classic")
    if "PYSPARK_GATEWAY_PORT" not in os.environ:
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        builder = builder.config(
            map={
                "spark.master": "local[*]",
                "spark.ui.enabled": "false",
                "spark.log.level": "ERROR",
                "spark.ui.showConsoleProgress": sys.stderr.isatty(),
                "spark.driver.memory": "4g",
                "spark.driver.maxResultSize": "0",
            }
        )
    try:
        return builder.getOrCreate()
    except PySparkRuntimeError as error:
        if error.getCondition() != "JAVA_GATEWAY_EXITED":
            raise
        raise _core.Error(
            "Spark did not start; it needs Java 17 or 21, on PATH or in JAVA_HOME"
        ) from None
