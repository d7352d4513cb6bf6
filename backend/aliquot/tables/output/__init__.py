"""A table on its way out: stored, as CSV, or described for the pages."""
