"""Work in the background: job rows, the Celery worker and its compute processes."""
