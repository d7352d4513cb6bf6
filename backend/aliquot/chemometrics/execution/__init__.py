"""Computing one part of an analysis."""
