"""Building blocks that know no campaign."""
