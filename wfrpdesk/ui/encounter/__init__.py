"""The encounter pane, for every rule set."""
