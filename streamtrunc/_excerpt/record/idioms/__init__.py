"""Idioms: the ways in which pages show something other than their tags say.

`table` lists them, `editor` is what they work with, and the other files each hold one family.
"""
