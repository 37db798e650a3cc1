"""Skimming: finding start tags without a stack, for as long as nobody needs one.

A scout runs ahead with one pattern that swallows every token that no selector could care about.
The input that it passes is kept. At the first tag whose meaning depends on the structure, or once
that backlog is full, the general pass reads the backlog and takes over for good. So skimming saves
time and changes no result, and property tests hold it to that.
"""
