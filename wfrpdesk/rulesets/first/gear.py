"""Where a character's things are: in hand, worn, packed or on the ground."""

from collections.abc import Iterator

from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.first.character import Character
from wfrpdesk.rulesets.first.items import MOST, Hand, Item, Location


def arm_of(sheet: Character, hand: Hand) -> Location:
    return "right_arm" if (hand == "off") == sheet.left_handed else "left_arm"


def hand_name(sheet: Character, hand: Hand) -> str:
    if hand in ("", "both"):
        return hand.capitalize()
    return "Right" if arm_of(sheet, hand) == "right_arm" else "Left"


def containers_of(sheet: Character, item: Item) -> Iterator[Item]:
    """From the innermost outwards. Bounded, so a damaged sheet cannot loop."""
    for _ in sheet.items:
        outer = sheet.item(item.inside) if item.inside is not None else None
        if outer is None:
            return
        yield outer
        item = outer


def contents(sheet: Character, container: Item) -> list[Item]:
    """At any depth."""
    return [item for item in sheet.items if any(outer is container for outer in containers_of(sheet, item))]


def is_carried(sheet: Character, item: Item) -> bool:
    return all(each.place != "dropped" for each in (item, *containers_of(sheet, item)))


def in_order(sheet: Character, inside: int | None = None, depth: int = 0) -> Iterator[tuple[Item, int]]:
    """Each item with its depth, contents following their container."""
    for item in sheet.items:
        if item.inside == inside:
            yield item, depth
            if item.capacity:
                yield from in_order(sheet, item.id, depth + 1)


def add(sheet: Character, item: Item) -> Item:
    item.id = max((each.id for each in sheet.items), default=0) + 1
    sheet.items.append(item)
    return item


def add_to_stack(sheet: Character, item: Item) -> Item:
    """Join an equal item in the same place, if there is one. Loaded weapons and containers stay apart."""
    if not (item.capacity or (item.missile and item.missile.load_rounds)):
        for stack in sheet.items:
            alike = item.model_copy(update={"id": stack.id, "quantity": stack.quantity, "hand": stack.hand})
            if stack == alike and stack.quantity + item.quantity <= MOST:
                stack.quantity += item.quantity
                return stack
    return add(sheet, item)


def remove(sheet: Character, item: Item) -> None:
    """A container's contents stay behind, where it was."""
    for inner in sheet.items:
        if inner.inside == item.id:
            inner.inside, inner.place = item.inside, "dropped" if item.place == "dropped" else "carried"
    sheet.items = [each for each in sheet.items if each is not item]


def split(sheet: Character, item: Item, quantity: int) -> Item:
    """Take some of a stack off the sheet."""
    part = item.model_copy(deep=True, update={"quantity": quantity, "hand": "", "inside": None, "place": "carried"})
    item.quantity -= quantity
    if item.quantity <= 0:
        remove(sheet, item)
    return part


def stow(item: Item) -> None:
    item.hand, item.place, item.inside = "", "carried", None


def drop(item: Item) -> None:
    item.hand, item.place, item.inside = "", "dropped", None


def wear(item: Item) -> None:
    item.hand, item.place, item.inside = "", "worn", None


def pack(sheet: Character, item: Item, container: Item) -> None:
    if any(each is item for each in (container, *containers_of(sheet, container))):
        raise Refusal(f"{item.name} cannot go inside itself.")
    item.hand, item.place, item.inside = "", "carried", container.id


def hand_for(item: Item, hand: Hand) -> Hand:
    """A two-handed weapon takes both, and a shield goes on the shield arm."""
    return "both" if item.hands == 2 else "off" if item.shield else hand


def in_the_way(sheet: Character, item: Item, hand: Hand) -> list[Item]:
    hand = hand_for(item, hand)
    return [
        other for other in sheet.items if other.hand and other is not item and {other.hand, hand} != {"main", "off"}
    ]


def take_up(sheet: Character, item: Item, hand: Hand = "main") -> None:
    for other in in_the_way(sheet, item, hand):
        stow(other)
    stow(item)
    item.hand = hand_for(item, hand)


def recover(sheet: Character, item: Item) -> None:
    """Pick something up: into an empty hand if it is a weapon or shield."""
    stow(item)
    if item.wielded and not item.natural and not in_the_way(sheet, item, "main"):
        take_up(sheet, item)


def equip(sheet: Character, item: Item) -> Item:
    """Add something as a GM would expect it: armour on, a weapon loaded, and in hand if hands are free."""
    add(sheet, item)
    if item.missile and item.missile.load_rounds:
        item.loaded = item.missile.magazine
    if sheet.role == "stash":
        return item
    if item.armour or item.clothing:
        wear(item)
    else:
        recover(sheet, item)
    return item
