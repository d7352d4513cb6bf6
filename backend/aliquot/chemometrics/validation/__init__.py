"""The one cross-validation loop, and the tuning and permutations that run through it."""
