"""A test of each feature against the label, with the sample as the unit."""
