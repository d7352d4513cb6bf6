"""Several files as one table: further rows, or further columns."""
