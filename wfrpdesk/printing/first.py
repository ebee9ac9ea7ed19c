"""The first-edition character sheet."""

from itertools import zip_longest

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wfrpdesk.core.phrase import phrase, plain, signed
from wfrpdesk.printing import blocks
from wfrpdesk.printing.blocks import BODY, BOLD, NOTE, POINT, Column, Strip, Style
from wfrpdesk.printing.body import body_parts
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.body import LOCATIONS
from wfrpdesk.rulesets.first import criticals, encumbrance, skills, summary
from wfrpdesk.rulesets.first.character import CHARACTERISTICS, Character
from wfrpdesk.rulesets.first.conditions import describe, kind_of
from wfrpdesk.rulesets.first.defence import MISSILE_DODGE
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.location import numbers_of
from wfrpdesk.rulesets.first.profile import in_play, target_for
from wfrpdesk.rulesets.first.settings import Settings
from wfrpdesk.rulesets.first.stun import stun_number

CENTRED, FIGURE = Style(centred=True), Style(9.5, bold=True, centred=True)
SPARE_LINES = 2


def sheet_strips(sheet: Character, settings: Settings, width: float) -> list[Strip]:
    fighter = Fighter(sheet, settings)
    strips = blocks.paragraph(sheet.name, width, Style(22, serif=True))
    strips += blocks.paragraph(summary.subtitle(sheet), width, Style(9.5, grey=True))
    if sheet.role != "stash":
        strips += [blocks.gap(6), _counters(sheet, width), *_profile(fighter, width), *_weapons(fighter, width)]
        strips += [_armour_and_odds(fighter, width), *_conditions(fighter, width), *_abilities(sheet, width)]
    else:
        strips += blocks.paragraph(f"Money: {sheet.money}", width)
    notes = blocks.paragraph(sheet.notes.strip(), width) if sheet.notes.strip() else []
    return [*strips, *_trappings(fighter, width), *blocks.section("Notes", width, notes)]


def _counters(sheet: Character, width: float) -> Strip:
    """Boxes with room beside each figure for a pencil."""
    boxes = [("Wounds", f"{sheet.wounds} of {sheet.current('W')}", 1.3), ("Fate", str(sheet.fate), 0.8)]
    boxes += [("Insanity", str(sheet.insanity), 0.8), ("Experience", str(sheet.experience), 1.1)]
    if sheet.spells or sheet.most_magic_points or sheet.magic_points:
        boxes.append(("Magic Points", f"{sheet.magic_points} of {sheet.most_magic_points}", 1.2))
    boxes.append(("Money", str(sheet.money), 2))
    space, height = 6 * POINT, 32 * POINT
    unit = (width - space * (len(boxes) - 1)) / sum(share for _, _, share in boxes)

    def paint(painter: QPainter) -> None:
        left = 0.0
        for label, value, share in boxes:
            painter.setPen(QPen(blocks.GREY, 0.5 * POINT))
            painter.drawRoundedRect(QRectF(left, 0, unit * share, height), 3 * POINT, 3 * POINT)
            inner = QRectF(left + 5 * POINT, 3 * POINT, unit * share - 10 * POINT, 9 * POINT)
            blocks.write(painter, inner, label, Style(7, bold=True, grey=True))
            large = Style(11, bold=True)
            style = large if len(blocks.wrap(value, large, inner.width())) == 1 else Style(7, bold=True)
            blocks.write(painter, inner.translated(0, 14 * POINT), value, style)
            left += unit * share + space

    return Strip(height, paint)


def _profile(fighter: Fighter, width: float) -> list[Strip]:
    sheet = fighter.sheet
    columns = [Column("", 2.7), *(Column(stat, 1, CENTRED) for stat in CHARACTERISTICS)]
    widths, figures = blocks.widths_of(columns, width), {stat: in_play(fighter, stat) for stat in CHARACTERISTICS}
    rows = {
        "Starter": [str(sheet.starter[stat]) for stat in CHARACTERISTICS],
        "Advance scheme": [signed(sheet.scheme[stat]) if sheet.scheme[stat] else "" for stat in CHARACTERISTICS],
        "Advances taken": [signed(sheet.advances[stat]) if sheet.advances[stat] else "" for stat in CHARACTERISTICS],
        "Current": [str(sheet.current(stat)) for stat in CHARACTERISTICS],
    }
    strips = []
    for label, texts in rows.items():
        strips += blocks.row([(label, BODY), *((text, CENTRED) for text in texts)], widths)
    large = Style(11, bold=True, centred=True)
    strips += blocks.row(
        [("In play", BOLD), *((str(each.value), large) for each in figures.values())], widths, shaded=True
    )
    if changed := [plain(phrase("{}", each)) for each in figures.values() if len(each.terms) > 1]:
        strips += [blocks.gap(2), *blocks.paragraph(". ".join(changed) + ".", width, NOTE)]
    return blocks.section("Profile", width, strips, blocks.column_heads(columns, width))


def _weapons(fighter: Fighter, width: float) -> list[Strip]:
    columns = [Column("Weapon", 2.5, BOLD), Column("In hand", 1.05), Column("To hit", 0.9, FIGURE)]
    columns += [Column("Damage", 1.35, FIGURE), Column("Parry", 0.9, FIGURE), Column("Reach or range", 1.9)]
    columns += [Column("Rate", 1.4), Column("Notes", 3, NOTE)]
    rows = [
        [
            row.name,
            gear.hand_name(fighter.sheet, row.item.hand) if row.first else "",
            str(row.to_hit.value) if row.to_hit else "–",
            row.damage_text,
            str(row.parry.value) if row.parry else "–",
            row.reach,
            row.rate,
            ", ".join(remark.text for remark in row.remarks),
        ]
        for row in summary.weapon_rows(fighter, fists=True)
    ]
    return blocks.table("Weapons", width, columns, rows)


def _armour_and_odds(fighter: Fighter, width: float) -> Strip:
    left, points = width * 0.4, summary.armour_text(fighter)
    height = 104 * POINT

    def paint(painter: QPainter) -> None:
        for location, path in body_parts(QRectF(0, 3 * POINT, 82 * POINT, height - 4 * POINT)).items():
            painter.setPen(QPen(QColor(Qt.GlobalColor.black), 0.6 * POINT))
            painter.setBrush(blocks.SHADE if points[location] != "0" else QColor(Qt.GlobalColor.white))
            painter.drawPath(path)
            blocks.write(painter, path.boundingRect(), points[location], Style(8.5, bold=True, centred=True))

    key = [blocks.gap(4)]
    for location, name in LOCATIONS.items():
        cells = [(numbers_of(location), NOTE), (name.capitalize(), BODY), (points[location], BOLD)]
        key += blocks.row(cells, [33 * POINT, left - 152 * POINT, 30 * POINT])
    if any("+" in text for text in points.values()):
        key += [
            blocks.gap(2),
            *blocks.paragraph("+ the shield, unless it parried", left - 88 * POINT, Style(7, grey=True)),
        ]
    figure = blocks.side_by_side((0, [Strip(height, paint)]), (89 * POINT, key))
    right = width - left - 16 * POINT
    odds = blocks.table("In a fight", right, [Column("", 1, BOLD), Column("", 3.4)], _odds(fighter))
    return blocks.side_by_side((0, [blocks.heading("Armour", left), figure]), (width - right, odds))


def _odds(fighter: Fighter) -> list[list[str]]:
    dodge, load = in_play(fighter, "I").value, fighter.load
    arrows, guns = (max(0, dodge + MISSILE_DODGE[launch]) for launch in ("bow", "firearm"))
    free = "; one dodge or parry a round is free" if fighter.knows(skills.DODGE_BLOW) else ""
    return [
        ["Dodge", f"{dodge}; arrows {arrows}, guns {guns}. Say so before the roll"],
        ["Parry", f"Stops d6 + {in_play(fighter, 'S').value}{free}"],
        ["Critical", f"Any blow of {criticals.threshold(fighter.sheet).value + 1} or more Wounds"],
        ["Head wound", f"Roll {stun_number(fighter, 0).value} or less, at −5 a Wound, or be stunned"],
        ["At 0 Wounds", f"Roll {target_for(fighter, 'T').value} or less at each wound, or collapse"],
        ["Risk", f"{target_for(fighter, 'moving_risk').value}{' when moving' if load.steps else ''}"],
    ]


def _conditions(fighter: Fighter, width: float) -> list[Strip]:
    rows = [[describe(condition), kind_of(condition).meaning] for condition in fighter.conditions]
    return blocks.table("Conditions", width, [Column("", 1, BOLD), Column("", 1.6)], rows)


def _in_columns(rows: list[list[str]], count: int) -> list[list[str]]:
    """Fold a list into columns that read downwards."""
    depth = -(-len(rows) // count)
    parts = [rows[number * depth : (number + 1) * depth] for number in range(count)]
    blank = [""] * len(rows[0]) if rows else []
    return [[text for part in line for text in part] for line in zip_longest(*parts, fillvalue=blank)]


def _abilities(sheet: Character, width: float) -> list[Strip]:
    named = [[f"{skill}: {skills.APPLIED[skill][0]}" if skill in skills.APPLIED else skill] for skill in sheet.skills]
    across = 3 if all(len(blocks.wrap(text, BODY, width / 3 - 2 * blocks.PADDING)) == 1 for (text,) in named) else 2
    spells = [[spell.name, spell.level, spell.cost, spell.effect] for spell in sheet.spells]
    careers = [[career.name, ", ".join(career.weapons)] for career in sheet.careers]
    spell_columns = [Column("Spell", 2, BOLD), Column("Level", 1), Column("MP", 0.8), Column("Effect", 5)]
    return [
        *blocks.table("Skills", width, [Column("", 1)] * across, _in_columns(named, across)),
        *blocks.table("Spells", width, spell_columns, spells),
        *blocks.table("Careers", width, [Column("", 1, BOLD), Column("", 3)], careers),
    ]


def _trappings(fighter: Fighter, width: float) -> list[Strip]:
    sheet, load = fighter.sheet, fighter.load
    rows = [
        [
            item.name,
            gear.where(sheet, item),
            str(item.quantity),
            str(encumbrance.weight(item)) if gear.is_carried(sheet, item) else "–",
        ]
        for item, _ in gear.in_order(sheet)
        if not item.natural
    ]
    rows += [[""] * 4] * SPARE_LINES
    columns = [
        Column("Trapping", 3),
        Column("Carried", 2.1, NOTE),
        Column("Qty", 1, CENTRED),
        Column("ENC", 1.7, CENTRED),
    ]
    allowance = f" of {load.allowance.value}" if load.allowance else ""
    title = f"Trappings: {load.carried.value}{allowance} ENC" + (f" ({load.penalties})" if load.steps else "")
    return blocks.table(title, width, columns * 2, _in_columns(rows, 2))
