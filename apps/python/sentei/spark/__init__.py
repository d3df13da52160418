"""Mining, requests, matching, prediction and joins on Apache Spark, with one machine's results.

Each function takes files or a DataFrame, and returns a Spark DataFrame. It needs pyspark 4.
"""

# Workers import this package too, so its modules import pandas only where they use it.
from ._joining import join as join
from ._mining import mine as mine
from ._queries import count_matches as count_matches
from ._queries import query as query
from ._records import features as features
from ._records import predict as predict
