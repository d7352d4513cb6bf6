"""Carrying a model over to another instrument, from a few standards measured there."""
