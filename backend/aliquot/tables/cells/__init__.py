"""Cells before any layout is known: their numbers, missing values and text."""
