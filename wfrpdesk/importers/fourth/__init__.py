"""Fourth-edition characters: stat blocks, and Foundry's actors."""

from wfrpdesk.importers.fourth.foundry import fill_actor
from wfrpdesk.importers.fourth.stat_blocks import fill, stat_block

__all__ = ["fill", "fill_actor", "stat_block"]
