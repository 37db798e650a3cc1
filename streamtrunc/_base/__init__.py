"""Errors, limits, records and URLs."""
