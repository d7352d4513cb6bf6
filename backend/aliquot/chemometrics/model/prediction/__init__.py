"""Applying a finished model to new samples, and saying when it should not be trusted."""
