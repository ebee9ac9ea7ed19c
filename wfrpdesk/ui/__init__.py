"""The window. Shared parts are here; each rule set has a package with its `sheet_page`."""
