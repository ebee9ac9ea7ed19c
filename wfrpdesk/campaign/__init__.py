"""A campaign, its file, and the one gate through which it changes. No Qt."""
