"""Bytes in, typed table out. No web or database code."""
