"""Aliquot from Python, with no server and no database. `aliquot` itself exports its names."""
