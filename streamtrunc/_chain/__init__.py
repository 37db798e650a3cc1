"""Handlers, filters and chains."""
