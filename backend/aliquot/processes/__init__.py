"""Child processes under limits of time and memory. No web, database or Celery code."""
