"""Blank sheets, rosters, references and logs, in every rule set."""

import pytest
from pypdf import PdfReader

from tests.helpers import AWKWARD_NAMES
from tests.printing.conftest import check_flow
from wfrpdesk.campaign import edits, library_edits, line_up
from wfrpdesk.campaign.change import log_key
from wfrpdesk.core.documents import LogEntry, LogLine
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import CREATURES, TABLES
from wfrpdesk.core.phrase import phrase, strong
from wfrpdesk.core.scene import clone
from wfrpdesk.printing import log, printouts

ALL = pytest.mark.parametrize("rules", ["1e", "4e", "kriegshacker"])
PAPERS = pytest.mark.parametrize("paper", ["a4", "letter"])
LENGTHS = pytest.mark.parametrize("length", [0, 1, 23, 200])


def store(campaign, *documents, log=None):
    campaign.apply(campaign.change("set up", documents, log))


def encounter_of(campaign, sheets, **fields):
    encounter = campaign.rules.encounter(id="e", name="Packrat", **fields)
    encounter.participants = [encounter.new_participant(each.id, "foes") for each in sheets]
    store(campaign, encounter, *sheets)


@ALL
@PAPERS
def test_usual_and_blank_sheets_and_the_reference_keep_to_their_pages(press, sample, rules, paper):
    most = 1 if rules == "kriegshacker" else 2
    for job in (*printouts.sheets(sample, sample.active("party", "npc", "stash")), *printouts.blank(sample)):
        assert len(press([job], paper)) <= most
    assert len(press(printouts.reference(sample), paper)) <= 2


@ALL
def test_a_blank_sheet_has_nobodys_figures(press, sample, rules):
    text = " ".join(press(printouts.blank(sample)))
    assert (
        all(word in text for word in ("Name", "Career", "Wounds", "Notes"))
        and "Blank" not in text
        and " 30 30 " not in text
    )


@ALL
def test_private_notes_are_on_the_roster_and_off_the_sheet(press, sample):
    foe = [*sample.belonging_to("sample"), *sample.active("npc")][0].model_copy(
        update={"notes": "Tall.", "private_notes": "A spy."}
    )
    store(sample, foe)
    sheet, roster = (
        " ".join(press(job)) for job in (printouts.sheets(sample, [foe]), printouts.encounter_roster(sample, "sample"))
    )
    assert "Tall." in sheet and "A spy." not in sheet and "A spy." in roster


def test_pages_are_vector_with_their_fonts_embedded(press, sample):
    press(printouts.sheets(sample, sample.active("party")))
    for page in PdfReader(press.path).pages:
        fonts = [each.get_object()["/DescendantFonts"][0].get_object() for each in page["/Resources"]["/Font"].values()]
        assert fonts and all("/FontFile2" in each["/FontDescriptor"] for each in fonts) and not page.images


@pytest.mark.parametrize("rules", ["1e", "4e"])
@PAPERS
def test_ten_kinds_of_foe_fit_on_a_page_with_the_order_and_notes(press, sample, paper):
    encounter_of(sample, [], notes="They want the mule. " * 10, takes_party=True)
    for name in sample.library.names(CREATURES)[:10]:
        sample.apply(line_up.add(sample, "e", sample.library.find(CREATURES, name), 1, "foes"))
    (page,) = press(printouts.encounter_roster(sample, "e"), paper)
    assert page.count("Attacks") == 10 and "They want the mule." in page


def test_identical_foes_share_a_block_and_the_order_is_by_initiative(press, sample):
    encounter_of(sample, [], takes_party=True)
    sample.apply(line_up.add(sample, "e", sample.library.find(CREATURES, "Wolf"), 6, "foes", hidden=True))
    (page,) = press(printouts.encounter_roster(sample, "e"))
    assert "Wolf × 6" in page and page.count("Bite hits at 33 for d6+2") == 1 and page.count("hidden") == 6
    assert page.index("Aelwen (60)") < page.index("Wolf 1 (30)") < page.index("Gretchen Vogt (20)")


@ALL
@PAPERS
@LENGTHS
def test_a_long_roster_flows_on(press, sample, paper, length):
    sheets = [
        clone(sample.active("npc")[0]).model_copy(update={"id": f"f{n}", "name": f"Foe{n:03d}x"}) for n in range(length)
    ]
    for number, (sheet, name) in enumerate(zip(sheets, ["W" * 200, *AWKWARD_NAMES], strict=False)):
        sheet.name, sheet.notes = name, "\n".join(f"Secret{number}-{n:03d}" for n in range(length))
    for number, sheet in enumerate(sheets[5:60]):
        sheet.notes = f"Quirk{number:03d}"
    encounter_of(sample, sheets, notes="\n".join(f"Note{n:03d}" for n in range(length)))
    expected = [each.name for each in sheets[1:]] + [word for each in sheets for word in each.notes.split()]
    check_flow(
        press(printouts.encounter_roster(sample, "e"), paper), expected + [f"Note{n:03d}" for n in range(length)]
    )


def logged(campaign, entries):
    store(
        campaign,
        campaign.rules.encounter(id="e", name="Packrat", logged=len(entries)),
        log={log_key("e", n): each for n, each in enumerate(entries)},
    )


@PAPERS
@pytest.mark.parametrize("length", [1, 23, 200])
def test_a_long_log_flows_on(press, sample, paper, length):
    lines = [
        LogLine(label="To hit", text=phrase("{} rolls. {}", strong(name), "Long words. " * 9)) for name in AWKWARD_NAMES
    ]
    logged(
        sample,
        [
            LogEntry(
                period=f"Round {n // 40}", headline=phrase("Blow{}", f"{n:03d}"), lines=lines[: n % 5 + 4 * (n == 0)]
            )
            for n in range(length)
        ],
    )
    check_flow(
        press(printouts.fight_log(sample, "e"), paper), [*AWKWARD_NAMES, *(f"Blow{n:03d}" for n in range(length))]
    )


def test_an_empty_log_is_refused(sample):
    with pytest.raises(Refusal, match="Nothing has happened"):
        printouts.fight_log(sample, "sample")


def test_a_name_stays_text_in_markdown():
    line = LogLine(label="1. Hit", text=phrase("Rolled {}", strong(27)))
    entry = LogEntry(period="Round 1", headline=phrase("{} hits {}", strong("<b>*Rat*"), "[x](y)_"), lines=[line])
    assert log.markdown("# Inn", [entry]).splitlines() == [
        r"# \# Inn",
        "",
        "## Round 1",
        "",
        r"- **\<b\>\*Rat\*** hits \[x\](y)\_",
        r"  - 1\. Hit: Rolled **27**",
    ]


@ALL
def test_every_setting_changes_the_reference(press, sample):
    usual = press(printouts.reference(sample))
    settings = sample.settings
    for name, field in type(settings).model_fields.items():
        now, options = getattr(settings, name), field.json_schema_extra["options"]
        other = (
            next(each for each in options if each != now) if options else not now if isinstance(now, bool) else now + 1
        )
        store(sample, settings.model_copy(update={name: other}))
        assert press(printouts.reference(sample)) != usual, name


@pytest.mark.parametrize(
    ("rules", "name"), [("1e", "Bomb misfires"), ("4e", "Fumbles"), ("kriegshacker", "Our stand-in injuries")]
)
def test_the_reference_has_the_gms_corrections(press, sample, name):
    change, key = edits.draft_table(sample, sample.library.find(TABLES, name))
    sample.apply(change)
    draft = clone(sample.tables[key])
    draft.results[0].text = "Trousers fall down."
    sample.apply(library_edits.keep_table(sample, draft))
    assert "Trousers fall down." in " ".join(press(printouts.reference(sample)))
