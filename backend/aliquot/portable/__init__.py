"""A model that needs no server: how it reads files, its card, and its one file."""
