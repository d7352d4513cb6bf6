"""Routine work with a released model: advice, limits, drift and control charts."""
