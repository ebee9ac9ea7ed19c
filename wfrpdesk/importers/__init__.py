"""Reads characters from other people's files and from our own, and writes them out again."""
