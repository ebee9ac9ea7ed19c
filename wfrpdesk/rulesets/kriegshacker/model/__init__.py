"""What is stored: characters, items, encounters and settings."""
