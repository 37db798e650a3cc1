"""From chunks to the events that listeners want."""
