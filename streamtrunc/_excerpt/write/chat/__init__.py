"""Chat messages: one writer, and a file for the markup and the traps of each service."""
