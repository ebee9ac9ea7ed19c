"""The stored shapes that rule sets share."""
