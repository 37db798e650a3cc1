"""The public functions. Each checks its options, and puts the three steps together."""
