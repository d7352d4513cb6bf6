"""Label-free linear algebra for many folds at once, and the labels that meet it."""
