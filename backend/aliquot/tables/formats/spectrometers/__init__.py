"""Spectrometers' files. The parsers run in a limited process, and so import little."""
