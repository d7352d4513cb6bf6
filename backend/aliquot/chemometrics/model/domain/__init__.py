"""Whether a row is like the training samples."""
