"""From named columns to a table: roles, samples and the suggested label."""
