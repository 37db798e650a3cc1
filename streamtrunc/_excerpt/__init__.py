"""Excerpts: the opening of a document, cut by blocks, words, characters or a marker."""
