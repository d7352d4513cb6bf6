"""Diagnostics of a finished analysis: computed by a job when first asked for, then stored."""
