"""The record that the three steps share: what was kept, and the places to cut it."""
