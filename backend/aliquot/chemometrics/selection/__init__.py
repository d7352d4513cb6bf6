"""Choosing features on training rows."""
