"""The views of an experiment that need no model."""
