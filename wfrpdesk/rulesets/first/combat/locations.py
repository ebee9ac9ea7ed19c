"""Where a blow lands."""

from wfrpdesk.rulesets.common.model.body import LOCATIONS, HitChart, Location

CHART = HitChart(dict(zip(LOCATIONS, (15, 35, 55, 80, 90, 100), strict=True)))
location_at, numbers_of = CHART.at, CHART.numbers_of


def neighbours(number: int) -> tuple[Location, ...]:
    """The other locations within Strike to Injure's move of 10."""
    moved = (location_at(each) for each in (number - 10, number + 10) if 1 <= each <= 100)
    return tuple(location for location in moved if location != location_at(number))
