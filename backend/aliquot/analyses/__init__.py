"""Analyses: checking a request, queuing it, and reading its result."""
