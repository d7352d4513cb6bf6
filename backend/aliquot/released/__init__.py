"""Models released under a name. They never change, and outlive their experiments."""
