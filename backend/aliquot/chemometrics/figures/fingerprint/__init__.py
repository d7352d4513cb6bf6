"""An array's answer to each class: as bars, as a radar plot, and as coloured spots."""
