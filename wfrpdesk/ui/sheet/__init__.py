"""What the sheet editors of all rule sets share."""
