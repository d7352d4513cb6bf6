"""Methods that describe a table and predict nothing: a file each, and a registry."""
