"""Markup made of kept source and insertions."""
