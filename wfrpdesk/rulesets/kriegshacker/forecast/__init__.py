"""What the odds and the forecast need: tactics, and single blows."""
