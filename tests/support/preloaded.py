"""Importing this loads all that a server and its compute processes would, for `forked.py`."""

import os

from aliquot.jobs.compute_pool import PRELOAD
from aliquot.loading import load
from aliquot.processes.supervisor import ONE_THREAD

os.environ.update(ONE_THREAD)
for module in (*PRELOAD, "aliquot.server", "aliquot.cli", "psycopg", "tests.support.forked"):
    load(module)
