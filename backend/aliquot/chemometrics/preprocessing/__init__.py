"""The steps that a recipe is made of, and running them without leaking."""
