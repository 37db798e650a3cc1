"""Sources, encodings, offsets and retained input."""
