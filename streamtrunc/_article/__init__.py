"""Paragraphs and their scores: the lead and the main content."""
