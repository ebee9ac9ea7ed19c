"""The Referee's own tools: rest, harm, sorcery, and who is present."""

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import counted, link, listed, strong
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions import joining
from wfrpdesk.rulesets.common.actions.fields import names, pick_any, pick_one, someone
from wfrpdesk.rulesets.kriegshacker.combat.fight import Band, Person
from wfrpdesk.rulesets.kriegshacker.health import harm
from wfrpdesk.rulesets.kriegshacker.model.character import MOST

REST = "kh.healing.rest"


def rest(band: Band, actor: Person | None, form: Form, *, alone: bool = False) -> Deed:
    able = [each for each in band.living() if each.id not in band.cast.elsewhere]
    if not able:
        raise Refusal("Nobody is free to rest.")
    resting = pick_any(form, "who", "Who", able, [actor] if alone else able)
    someone(resting)
    wounded = [each for each in resting if each.sheet.wounds]
    form.verb = "Rest"
    form.describe("{} {} for a day or more", names(resting), link("rests" if len(resting) == 1 else "rest", REST))
    form.preview("Heals", "{}", ("One Wound each for {}", names(wounded)) if wounded else "Nothing: nobody has a Wound")
    form.preview("Stays", "{}", link("Every Terrible Injury, and any Maiming", harm.PERMANENT))

    def deed(table: Table) -> None:
        for each in wounded:
            each.sheet.wounds -= 1
            left = counted(each.sheet.wounds, "Wound") if each.sheet.wounds else "none"
            table.note(each.name, "One Wound heals, leaving {}", left)

    return deed


def rest_alone(band: Band, actor: Person | None, form: Form) -> Deed:
    return rest(band, actor, form, alone=True)


def deal_harm(band: Band, actor: Person | None, form: Form) -> Deed:
    kinds = {"wound": "A Wound", "both": "A Terrible Injury and a Wound", "injury": "Only a Terrible Injury"}
    kind, cause = form.pick("kind", "What", kinds), form.text("cause", "From")
    victims = pick_any(form, "who", "To", band.living(), [actor])
    someone(victims)
    form.describe("{} for {}{}", link(kinds[kind], harm.WOUND), names(victims), f", from {cause}" * bool(cause))

    def deed(table: Table) -> None:
        for each in victims:
            if kind == "injury":
                harm.injure(table, each.sheet, band.settings, band.cast.tables)
            else:
                harm.hurt(table, each.sheet, band.settings, band.cast.tables, badly=kind == "both")

    return deed


def injured(band: Band) -> list[Person]:
    return [each for each in band.living() if any(not injury.hidden for injury in each.sheet.injuries)]


def hide_injury(band: Band, actor: Person | None, form: Form) -> Deed:
    sheet = pick_one(form, "who", "Who", injured(band), actor).sheet
    shown = {str(number): each for number, each in enumerate(sheet.injuries) if not each.hidden}
    injury = shown[form.pick(f"injury:{sheet.id}", "Injury", {key: each.text for key, each in shown.items()})]
    form.describe("Sorcery {} an injury of {}: {}", link("hides", harm.PERMANENT), sheet, injury.text)
    form.preview("Still", "It counts towards being Maimed")

    def deed(table: Table) -> None:
        injury.hidden = True

    return deed


def set_by_hand(band: Band, actor: Person | None, form: Form) -> Deed:
    """No rule follows from any of it."""
    sheet = pick_one(form, "who", "Who", band.fighters, actor).sheet
    counters = {"wounds": "Wounds", "luck": "LUCK", "corruption": "Corruption"} if sheet.party else {}
    values = {
        key: form.number(f"{key}:{sheet.id}", name, getattr(sheet, key), 0, MOST) for key, name in counters.items()
    }
    lost = form.flag(f"lost:{sheet.id}", "Dead or gone", sheet.lost)
    changes = [
        f"{counters[key]} from {old} to {new}" for key, new in values.items() if (old := getattr(sheet, key)) != new
    ]
    changes += ["dead or gone" if lost else "back in the story"] * (lost != sheet.lost)
    if not changes:
        raise Refusal("Change a figure, or say that they are dead or gone.")
    form.describe("The GM changes {}: {}", sheet, "; ".join(changes))

    def deed(table: Table) -> None:
        sheet.lost = lost
        for key, value in values.items():
            setattr(sheet, key, value)

    return deed


def choose_cast(band: Band, actor: Person | None, form: Form) -> Deed:
    everyone = [each for each in band.cast.everyone() if each.role != "stash" and (not each.dead or band.find(each.id))]
    here, chosen = [each.id for each in band.fighters], []
    for key, label, party in (("players", "Players", True), ("foes", "Foes and hazards", False)):
        if options := {each.id: each.name for each in everyone if each.party == party}:
            chosen += form.several(key, label, options, here)
    sheets, (creature, recruits) = [each for each in everyone if each.id in chosen], joining.from_bestiary(band, form)
    if not any(each.party for each in sheets):
        raise Refusal("Tick at least one player. Player characters are made in the sidebar.")
    form.verb = "These are here"
    form.describe(
        "Present: {}",
        strong(listed([each.name for each in sheets] + ([f"{creature.name} × {len(recruits)}"] if creature else []))),
    )

    def deed(table: Table) -> None:
        sheets.extend(joining.recruit(band.cast, creature, recruits) if creature else [])
        seats = {seat.id: seat for seat in band.encounter.seats}
        band.encounter.seats = [
            seats.get(each.id) or band.seat(each.id, "party" if each.party else "foes") for each in sheets
        ]
        # Other foes make another fight of it.
        if {each.id for each in sheets if not each.party} != {foe.id for foe in band.foes()}:
            band.encounter.terms = {key: value for key, value in band.encounter.terms.items() if ":" in key}

    return deed
