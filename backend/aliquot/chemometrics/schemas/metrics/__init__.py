"""Every metric, defined once: its name, its meaning, how it is computed and rounded."""
