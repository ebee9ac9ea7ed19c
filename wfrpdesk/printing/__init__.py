"""Printed pages. Each rule set has a module that turns a sheet into blocks."""
