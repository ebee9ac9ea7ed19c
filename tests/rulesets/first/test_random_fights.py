"""Whatever is carried and chosen, some things must always hold."""

import os
import shutil
from collections import Counter
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.rulesets.first.support import everything, open_fight, person, text_of
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.table import Choice, Roll
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.first import skills
from wfrpdesk.rulesets.first.catalogue import shipped_catalogue
from wfrpdesk.rulesets.first.character import DEFENCES
from wfrpdesk.rulesets.first.conditions import Limit
from wfrpdesk.rulesets.first.profile import attacks
from wfrpdesk.rulesets.first.scene import ACTIONS
from wfrpdesk.rulesets.first.settings import Settings

# Set this in the environment for a longer hunt.
FIGHTS = int(os.environ.get("RANDOM_FIGHTS", "12"))
ACTIONS_A_FIGHT = 45
ARMS = [item.name for item in shipped_catalogue().items if item.wielded]
TRAPPINGS = [item.name for item in shipped_catalogue().items if not item.wielded]
SWITCHES = [name for name, field in Settings.model_fields.items() if isinstance(field.default, bool)]


def combatant(rng, key):
    names = [*rng.sample(ARMS, rng.randint(0, 3)), *["Shield"] * rng.randint(0, 1), *rng.sample(TRAPPINGS, 5)]
    sheet = person(
        key,
        *(f"{name} × {rng.choice([1, 1, 3])}" for name in names),
        strange=names[: rng.randint(0, 1)],
        role=rng.choice(["party", "npc"]),
        race=rng.choice(["Human", "Dwarf", "Ogre"]),
        defence=rng.choice(list(DEFENCES)),
        skills=rng.sample(list(skills.APPLIED), 6),
        fate=rng.randint(0, 1),
        money={"crowns": rng.randint(0, 9)},
        **{flag: rng.random() < 0.5 for flag in ("real_dice", "minor", "left_handed")},
        **{stat: rng.randrange(20, 90, 10) for stat in ("WS", "BS", "I")},
        S=rng.randint(1, 5),
        T=rng.randint(1, 6),
        W=rng.randint(3, 20),
        A=rng.randint(1, 3),
    )
    if key == "a" and rng.random() < 0.6:
        # A stands alone against the rest. Made to last, they run out of defences to borrow.
        sheet.starter |= {"W": 60, "T": 7, "A": 1}
        sheet.defence = "dodge"
    if pack := next((item for item in sheet.items if item.capacity), None):
        for item in sheet.items:
            if item is not pack and not item.hand and not item.natural and rng.random() < 0.4:
                gear.pack(sheet, item, pack)
    return sheet


def some_of(rng, keys):
    return [key for key in keys if rng.random() < 0.5]


def any_value(rng, field):
    keys = [key for key, _ in field.options]
    match field.kind:
        case "pick":
            return rng.choice(keys)
        case "several":
            return some_of(rng, keys)
        case "number":
            return rng.randint(max(field.low, -3), min(field.high, 3 if field.key == "number" else 12))
        case "text":
            return rng.choice(["d6", "2", "{} <b>"])
    return not field.value


def any_answer(rng, question):
    if question is None or rng.random() < 0.3:
        return None
    if isinstance(question, Roll):
        return (
            rng.choice([11, 99, 10])
            if question.dice.sides == 100 and rng.random() < 0.2
            else rng.choice(question.dice.totals)
        )
    keys = [option.key for option in question.options]
    return rng.choice(keys) if isinstance(question, Choice) else some_of(rng, keys)


def any_command(rng, play):
    """A legal one, filled in field by field as a GM would; failing that, the one suggested."""
    scene, actor = play.scene(), play.encounter.acting
    if not scene.fighting and scene.fighters:
        actor = rng.choice(scene.fighters).id
    offered = [action.id for action in scene.offered(actor)]
    suggested = Command(action=scene.suggested(actor), actor=actor)
    if scene.fighting or play.encounter.phase == "aftermath":
        form, impossible = play.form(suggested)
        assert suggested.action in offered and not impossible and not form.objections, "no way on"
    for _ in range(4):
        action = rng.choice([suggested.action, suggested.action, "resume", rng.choice(offered), rng.choice(offered)])
        if action not in offered or (action in ("end", "leave") and rng.random() < 0.7):
            continue
        command, number = Command(action=action, actor=actor), 0
        form, impossible = play.form(command)
        while number < len(form.fields):
            field = form.fields[number]
            if field.key != "free_defence" and rng.random() < (0.6 if impossible else 0.2):
                command.fields[field.key] = any_value(rng, field)
                form, impossible = play.form(command)
            number += 1
        check_figures([form.title, *(words for _, words in form.previews)])
        if not (impossible or form.objections):
            return command
    return suggested if scene.fighting else Command(action="dice")


def check_figures(all_words):
    for words in all_words:
        text_of(words)
        for figure in (value for value in words if isinstance(value, Figure)):
            total = 0
            for step, amount, *_, shown in figure.terms:
                steps = {
                    "add": total + amount,
                    "halve": -(-total // 2),
                    "times": total * amount,
                    "floor": max(total, amount),
                }
                total = steps.get(step, amount)
                assert shown == total
            assert figure.value == total


def check_question(progress):
    question = progress.question
    if isinstance(question, Roll):
        check_figures([question.hint])
    elif question:
        check_figures([question.prompt, *(option.detail for option in question.options)])


def check_defences(before, command, answers, after):
    if command.action == "attack":
        chosen = {answer.key: answer.value for answer in answers}
        assert not (chosen.get("dodge?") == "dodge" and "parry?" in chosen)
        target = before.find(command.fields["target"])
        assert target.limit < Limit.NO_ACTIONS or not {"dodge?", "parry?"} & set(chosen)
    for fighter in after.fighters:
        old = before.find(fighter.id)
        if old and fighter.state.now.borrowed > old.state.now.borrowed:
            assert fighter.state.now.borrowed <= attacks(old)


def belongings(campaign):
    things = Counter()
    for sheet in campaign.characters.values():
        assert len({item.id for item in sheet.items}) == len(list(gear.in_order(sheet))) == len(sheet.items)
        assert sum(2 if item.hand == "both" else bool(item.hand) for item in sheet.items) <= 2
        things["money"] += sheet.money.coins
        for item in sheet.items:
            things[item.kind] += item.quantity
    return things


def check_belongings(before, command, after):
    """At most one missile or load goes with an action, and nothing comes from nowhere."""
    used_up = {"Bomb", "Incendiary", "Arrow", "Bolt", "Powder and shot", "Sling bullet", "Sling stone", "Blowpipe dart"}
    if command.action != "join":
        assert not after - before
        assert set(before - after) <= (used_up if command.action in ("attack", "load") else set())
        assert command.action != "attack" or (before - after).total() <= 1


class Twins:
    """Two copies of a campaign that are told the same. The second is opened afresh for every step."""

    def __init__(self, play, path):
        self.play, self.path, self.changes = play, path, []
        shutil.copy(play.campaign.path, path)

    def step(self, verb, value):
        changes = verb(self.play, value)
        self.play.campaign.apply(*changes)
        self.changes += changes
        with Campaign(self.path) as twin:
            assert not twin.problems
            assert verb(Play(twin, "fight"), value) == changes
            twin.apply(*changes)
        return changes


def act(rng, twins):
    play, campaign = twins.play, twins.play.campaign
    before, owned = play.scene(), belongings(campaign)
    command = any_command(rng, play)
    if ACTIONS[command.action].group in ("turn", "more"):
        assert before.find(command.actor).limit < Limit.NO_ACTIONS
    command.fields = play.form(command)[0].values
    # Step by step, the answers stay to be seen until the last.
    command.stepwise = command.action == "attack"
    twins.step(Play.begin, command)
    answers = []
    while progress := play.progress():
        assert not progress.dropped
        check_question(progress)
        answers = progress.pending.answers
        twins.step(Play.answer, any_answer(rng, progress.question))
    after = play.scene()
    if command.action in ("start", "resume", "next", "wait") and after.acting:
        assert after.acting.limit < Limit.NO_ACTIONS
    assert after.encounter.round >= before.encounter.round
    assert sorted(row.id for row in after.standings()) == sorted(each.id for each in after.fighters)
    check_defences(before, command, answers, after)
    check_belongings(owned, command, belongings(campaign))


@settings(max_examples=FIGHTS, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    seed=st.integers(0, 2**32),
    size=st.integers(2, 5),
    switches=st.fixed_dictionaries(dict.fromkeys(SWITCHES, st.booleans())),
)
def test_any_fight(tmp_path_factory, seed, size, switches):
    rng, folder = Random(seed), tmp_path_factory.mktemp("fight")
    play = open_fight(folder / "one.wfrp", *(combatant(rng, key) for key in "abcde"[:size]), seed=seed, **switches)
    with play.campaign as campaign:
        start, twins = everything(campaign), Twins(play, folder / "two.wfrp")
        for _ in range(ACTIONS_A_FIGHT):
            act(rng, twins)
        with Campaign(twins.path) as twin:
            assert everything(twin) == everything(campaign)
        for change in reversed(twins.changes):
            campaign.apply(change.reversed())
        assert everything(campaign) == start
    shutil.rmtree(folder)
