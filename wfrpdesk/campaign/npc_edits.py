"""Adding finished NPCs to a campaign, and rolling one again."""

from wfrpdesk.campaign import edits
from wfrpdesk.campaign.campaign import Campaign, new_seed
from wfrpdesk.campaign.change import Change
from wfrpdesk.core.creation import Choices, Creation
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.preparation import NpcMaker, NpcRequest
from wfrpdesk.rulesets.common.library.npc_line import make_npcs, read_request

# What the GM has given them, and no die.
_KEPT = {"position", "encounter", "role", "private_notes", "portrait", "absent"}


def maker_of(campaign: Campaign) -> NpcMaker:
    if (maker := campaign.rules.preparation.npcs) is None:
        raise Refusal(f"{campaign.rules.title} has no careers to make an NPC from.")
    return maker


def new_npcs(campaign: Campaign, request: NpcRequest, number: int, seed: str) -> list[Sheet]:
    """They are not yet in the campaign."""
    keys, taken = [edits.new_id() for _ in range(number)], [each.name for each in campaign.characters.values()]
    return make_npcs(request, keys, seed, campaign.library, maker_of(campaign), taken)


def label_for(sheets: list[Sheet]) -> str:
    return f"add {sheets[0].made_as or 'NPC'} × {len(sheets)}" if sheets[1:] else f"add {sheets[0].name}"


def add_named(campaign: Campaign) -> tuple[Change, str]:
    """Where the rules have no careers, an NPC needs only a name."""
    sheet = campaign.rules.new_sheet(edits.new_id(), edits.NEW_NAMES["npc"], "npc")
    campaign.rules.preparation.generate(sheet, Creation(Choices(str(new_seed()))), campaign.library)
    sheet.name = edits.free_name(sheet.name, campaign.characters.values())
    return edits.add_sheets(campaign, f"add {sheet.name}", [sheet]), sheet.id


def can_reroll(sheet: Sheet) -> bool:
    return bool(sheet.made_as) and not sheet.party


def reroll(campaign: Campaign, sheet: Sheet) -> Change:
    """Someone else of the same kind takes their place."""
    if fight := campaign.fighting_in().get(sheet.id):
        raise Refusal(f"{sheet.name} is fighting in {fight.name}. End that first.")
    library, maker = campaign.library, maker_of(campaign)
    taken = [each.name for each in campaign.characters.values() if each.id != sheet.id]
    (new,) = make_npcs(read_request(sheet.made_as, library, maker), [sheet.id], str(new_seed()), library, maker, taken)
    return campaign.change(f"reroll {sheet.name}", [new.model_copy(update=sheet.model_dump(include=_KEPT))])
