"""First edition, as the shared code sees it."""

from wfrpdesk.core.scene import RuleSet
from wfrpdesk.rulesets.first.content.sample import sample
from wfrpdesk.rulesets.first.forecast.tactics import FORECASTING
from wfrpdesk.rulesets.first.model.character import DEFENCES, Character, new_character
from wfrpdesk.rulesets.first.model.encounter import FirstEncounter
from wfrpdesk.rulesets.first.model.settings import Settings
from wfrpdesk.rulesets.first.preparation import PREPARATION
from wfrpdesk.rulesets.first.scene import FirstScene
from wfrpdesk.rulesets.first.views.rules_page import reference
from wfrpdesk.rulesets.first.views.sheet_summary import as_json, as_text

RULE_SET = RuleSet(
    key="1e",
    title="1st edition house rules",
    version=2,
    package="first",
    sheet=Character,
    encounter=FirstEncounter,
    settings=Settings,
    defences=DEFENCES,
    new_sheet=new_character,
    scene=FirstScene,
    actions=FirstScene.actions,
    reference=reference,
    preparation=PREPARATION,
    about_sample="A party of four, an ambush that either side could win, and a necromancer with a troll.",
    sample=sample,
    as_json=as_json,
    as_text=as_text,
    forecasting=FORECASTING,
)
