"""docs/protocol.md is enough to write a client from."""

import json
import re
from pathlib import Path

import message_types
import pytest

from lcr.server.live_odds import LiveOdds

PAGE = (Path(__file__).parents[2] / "docs/protocol.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^#+ (.*)\n((?s:.*?))(?=^#|\Z)", PAGE, re.MULTILINE))
FETCHED = {
    "Open",
    "Opened",
    "Owner",
    "Duplicate",
    "StoredTable",
    "StoredTables",
    "HostLink",
    "History",
    "HistoryLine",
    "AllTime",
    "Awards",
    "Award",
    "Career",
    "PastEvening",
    "Report",
    "Bar",
    "Problem",
}


def described(namespace, name, struct):
    """The section or table rows where a struct's fields belong."""
    if name in FETCHED:
        return SECTIONS["HTTP"]
    tag_field, tag = message_types.tag_of(struct) or (None, None)
    if tag_field == "event":
        section, heading = "Events", f"`{tag}`"
    elif name in SECTIONS:
        return SECTIONS[name]
    elif tag:
        section, heading = namespace, f"`{tag}`"
    else:
        section, heading = "Shared objects", f"**{name.lower()}**"
    rows = re.findall(r"^\|([^|]*)\|(.*)", SECTIONS[section], re.MULTILINE)
    (row,) = [rest for first, rest in rows if heading in first]
    return row


@pytest.mark.parametrize("namespace", message_types.UNIONS)
def test_every_field_is_listed(namespace):
    for name, struct in message_types.structs(namespace).items():
        listed = re.findall(r"`(\w+)`", described(namespace, name, struct))
        assert {field.encode_name for field in struct.fields} <= {*listed}, name


def holds(message, shown):
    if isinstance(shown, dict):
        return all(holds(message[field], part) for field, part in shown.items())
    return message == shown


async def test_the_example(server, http, monkeypatch):
    monkeypatch.setattr(LiveOdds, "_behind", False)  # the odds come when they like
    lines = [
        (way, json.loads(text)) for way, text in re.findall("^([→←]) (.*)", PAGE, re.MULTILINE)
    ]
    url = server.url.with_host("127.0.0.1")
    async with http.post(url / "tables", json={"token": lines[0][1]["token"]}) as response:
        socket = await http.ws_connect(url / str((await response.json())["code"]) / "socket")
    assert len(lines) > 20
    for way, shown in [*lines, ("→", {"type": "ping"}), ("←", {"type": "pong"})]:
        if way == "→":
            await socket.send_json(shown)
        else:
            assert holds(reply := await socket.receive_json(timeout=10), shown), (reply, shown)
