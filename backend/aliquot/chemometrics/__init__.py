"""Arrays in, results out. No web, database or Celery code."""
