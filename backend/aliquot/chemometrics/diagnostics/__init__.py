"""What a finished model says about its own rows: outliers, loadings, ROC curves, acceptance."""

from aliquot.chemometrics.diagnostics.overview import diagnose

__all__ = ["diagnose"]
