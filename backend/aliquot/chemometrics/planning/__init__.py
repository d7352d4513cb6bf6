"""A request's defaults, what is refused, what the user is told, and the cut into parts."""
