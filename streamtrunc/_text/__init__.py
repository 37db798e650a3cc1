"""Displayed text, its words and sentences, and budgets."""
