"""CSS selectors."""
