"""The shipped entries, and how the GM's library changes them."""
