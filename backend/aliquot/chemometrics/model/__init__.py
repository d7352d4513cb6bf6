"""The final model of a finished analysis, and what is asked of it."""
