from contextlib import ExitStack
from itertools import count

import pytest

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.rulesets import RULE_SETS


@pytest.fixture
def new_campaign(tmp_path):
    numbers = count()
    with ExitStack() as stack:

        def make(rules, sample=False):
            path = tmp_path / f"campaign-{next(numbers)}.wfrp"
            Campaign.create(path, RULE_SETS[rules], sample=sample)
            return stack.enter_context(Campaign(path))

        yield make


@pytest.fixture
def first(new_campaign):
    return new_campaign("1e")


@pytest.fixture
def fourth(new_campaign):
    return new_campaign("4e")


@pytest.fixture(params=["1e", "4e"])
def either(request, new_campaign):
    return new_campaign(request.param)
