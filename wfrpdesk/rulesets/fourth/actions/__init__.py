"""What can be declared in an encounter. Each action fills in a form and returns what carries it out."""
