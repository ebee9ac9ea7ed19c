"""Fourth edition, as the shared code sees it."""

from wfrpdesk.core.scene import RuleSet
from wfrpdesk.rulesets.fourth.content.sample import sample
from wfrpdesk.rulesets.fourth.forecast.tactics import FORECASTING
from wfrpdesk.rulesets.fourth.model.character import DEFENCES, Character, new_character
from wfrpdesk.rulesets.fourth.model.encounter import FourthEncounter
from wfrpdesk.rulesets.fourth.model.settings import Settings
from wfrpdesk.rulesets.fourth.preparation import PREPARATION
from wfrpdesk.rulesets.fourth.scene import FourthScene
from wfrpdesk.rulesets.fourth.views.rules_page import reference
from wfrpdesk.rulesets.fourth.views.sheet_summary import as_json, as_text

RULE_SET = RuleSet(
    key="4e",
    title="4th edition house rules",
    version=2,
    package="fourth",
    sheet=Character,
    encounter=FourthEncounter,
    settings=Settings,
    defences=DEFENCES,
    new_sheet=new_character,
    scene=FourthScene,
    actions=FourthScene.actions,
    reference=reference,
    preparation=PREPARATION,
    about_sample="A party of four, and six beastmen at a burning mill.",
    sample=sample,
    as_json=as_json,
    as_text=as_text,
    forecasting=FORECASTING,
)
