"""Chat messages: one form, and a file for the markup and the traps of each service."""
