"""The parts of a sheet for things that are carried, in any rule set that counts them."""
