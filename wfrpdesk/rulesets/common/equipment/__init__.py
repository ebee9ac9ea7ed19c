"""Finding, carrying and wearing things."""
