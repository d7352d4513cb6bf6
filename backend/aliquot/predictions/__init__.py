"""New samples sent to a finished analysis, and what it predicted for them."""
