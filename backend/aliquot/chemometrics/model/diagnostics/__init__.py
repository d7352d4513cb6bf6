"""What a finished model says about its own rows: outliers, loadings, ROC curves, acceptance."""
