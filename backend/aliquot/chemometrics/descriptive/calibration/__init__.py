"""Calibration curves: from standards to a curve, its limits, and unknowns read back."""
