"""From the readings of wells, through a plate map and a formula, to rows of samples."""
