"""What can be declared in a first-edition encounter. Each action fills in a form and returns its deed."""
