"""Cutting an analysis into parts, and computing one."""
