"""First edition with its house rules, a file per topic."""
