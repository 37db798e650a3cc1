"""Excerpts, parts and written forms, made in three steps that meet only at the draft.

`record` puts a document's events in a draft, `cut` chooses spans of the draft, and `write` turns
a span into a string. `api` has the public functions, which put the steps together.
"""
