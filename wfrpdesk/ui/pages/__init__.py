"""Pages that belong to no character or encounter."""
