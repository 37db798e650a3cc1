"""Facts about HTML, with no state."""
