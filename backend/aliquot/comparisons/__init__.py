"""Comparisons: several methods run as ordinary analyses on the same folds, and ranked."""
