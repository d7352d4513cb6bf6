"""Uploaded tables: their source files and immutable revisions."""
