"""From a description to a file that a journal takes."""
