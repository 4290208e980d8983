"""Reading a screen's message as a request."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict

import lcr
from lcr.table import actions, requests


@pytest.mark.parametrize(
    ("message", "read"),
    [
        ({"type": "roll", "step": 3}, requests.Roll(3)),
        ({"type": "reseat", "order": ["Ben", "Ana"]}, lcr.Reseat(("Ben", "Ana"))),
        ({"name": "Ana", "on": True, "type": "autoplay"}, actions.Autoplay("Ana", True)),
    ],
)
def test_a_request_is_the_struct_that_its_type_names(message, read):
    assert requests.read_request(json.dumps(message)) == read


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({}, "`type` is missing or unknown"),
        ({"type": "open", "device": "mine"}, "`type` is missing or unknown"),
        ({"type": "moveseat", "name": "Ana", "device": "mine"}, "`type` is missing or unknown"),
        ({"type": "timeisup", "step": 0, "wait": 1}, "`type` is missing or unknown"),
        ({"type": "reclaim", "device": "mine"}, "Unknown field `device`"),
        ({"type": "leave", "name": "Ana", "move": "leave"}, "Unknown field `move`"),
        ({"type": "leave"}, "missing required field `name`"),
        ({"type": "roll", "step": "1"}, "Expected `int`, got `str`"),
        ({"type": "setlook", "name": "Ana", "look": 1000}, "<= 999"),
        ({"type": "setterms", "rules": {"chips": 0}}, "^Players start with 1 to 20 chips, not 0.$"),
        (["roll"], "Expected `object`"),
    ],
)
def test_anything_else_is_refused_with_its_cause(message, cause):
    with pytest.raises(lcr.GameError, match=cause):
        requests.read_request(json.dumps(message))


FIELDS = sorted({name for kind in requests.TYPES.values() for name in kind.__struct_fields__})
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@given(
    kind=st.sampled_from(sorted(requests.TYPES)) | VALUES,
    fields=st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=2),
)
def test_any_json_is_either_a_request_or_refused(kind, fields):
    try:
        request = requests.read_request(json.dumps({"type": kind, **fields}))
    except lcr.GameError as error:
        assert error.reason == "table.not_understood"
    else:
        assert type(request) is requests.TYPES[kind]


def test_the_host_can_set_every_term():
    assert asdict(requests.SetTerms()) | {"stake": None} == asdict(lcr.Terms())
