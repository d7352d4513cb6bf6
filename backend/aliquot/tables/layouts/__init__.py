"""From a grid to named columns: titles, headers, orientation and long tables."""
