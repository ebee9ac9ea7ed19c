"""Actions and form fields that are the same in every rule set."""
