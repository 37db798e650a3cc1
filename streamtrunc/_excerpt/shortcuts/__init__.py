"""Work that is saved before a parser is built. No shortcut changes a result.

Without each one, the job that it serves takes this many times as long:

- 7.5 without the cache of checked options (`plan`, one folder up);
- 2.6 without the pattern for a plain first element (also there);
- 2 to 3 without the reading of a plain opening (`opening`);
- 24 without the search for a marker, on a post that has none (`marker`).
"""
