"""The Spark session that a call uses."""

import os
import sys

from pyspark.errors import PySparkRuntimeError
from pyspark.sql import SparkSession

from .. import _core


def session() -> SparkSession:
    """The active one, or that of spark-submit, or else a local one that listens on loopback."""
    if (active := SparkSession.getActiveSession()) is not None:
        return active
    builder = SparkSession.builder.appName("sentei")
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
