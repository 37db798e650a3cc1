"""Queries, and the passages of a text that match them."""
