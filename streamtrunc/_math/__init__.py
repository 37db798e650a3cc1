"""Formulas: TeX from MathML, and linear text from TeX."""
