"""A request's defaults, what is refused, and what the user is told about it."""
