"""This package records a program's calls into the SDKs, from inside that program.

It must leave no trace there: no output, warning, frame or draw from a random stream.
"""

FOLDER_VARIABLE = "QDIFF_RECORD"  # where the processes of a program write their records
STARTED = "started"  # an empty file there, which shows that some Python has begun to record
LAST_VARIABLE = "QDIFF_RECORD_LAST"  # a folder to put at the end of their `sys.path`
