"""What more than one rule set needs. It imports none of them."""
