"""Playing a fight many times, quickly."""
