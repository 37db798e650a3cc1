"""The third step: turn a span of a draft into a string. A writer never changes the draft."""
