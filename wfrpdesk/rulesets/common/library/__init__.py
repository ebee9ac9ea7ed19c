"""The library's shared sections, and the shipped files that fill them."""
