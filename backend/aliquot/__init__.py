"""Aliquot: chemometrics with honest cross-validation."""
