"""The settings dialog is driven by its HTML, so a new setting needs no change to a script."""

import json

import pytest
from party import press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

NEW_CONTROLS = """
<label class="field">Music <input name="music" type="checkbox"></label>
<label class="field">Volume <input name="volume" type="number" data-needs="music"></label>
<label class="field">Laps <select name="laps" data-number><option>1<option>2</select></label>
<label class="field">Star <select name="star"><option value="">-<option>pot</select></label>
"""
# The first `readystatechange` comes after the HTML has been parsed, and before any module runs.
ADD_CONTROLS = f"""document.addEventListener('readystatechange', () => {{
    document.querySelector('#terms').insertAdjacentHTML('beforeend', `{NEW_CONTROLS}`)
}}, {{once: true}})"""


def test_a_new_option_term_or_rule_needs_only_a_line_of_html(party):
    """The server has none of these settings, so the test adds them to its replies."""
    host, sent = party.host("Ana"), []

    def relay(socket):
        server = socket.connect_to_server()

        def to_page(text):
            if table := (reply := json.loads(text)).get("table"):
                table["options"] |= {"music": False, "volume": 7}
                table["terms"]["laps"], table["terms"]["rules"]["star"] = 1, None
            socket.send(json.dumps(reply))

        def to_server(text):
            if (request := json.loads(text))["type"] in ("setoptions", "setterms"):
                sent.append(request)
            else:
                server.send(text)

        server.on_message(to_page)
        socket.on_message(to_server)

    host.route_web_socket("**/socket", relay)
    host.add_init_script(ADD_CONTROLS)
    host.reload()
    press(host, "Rules")
    expect(host.get_by_label("Volume")).to_have_value("7")
    expect(host.get_by_label("Volume")).to_be_hidden()
    host.get_by_label("Music").click()
    host.locator("[name=laps]").select_option("2")
    host.locator("[name=star]").select_option("pot")
    press(host, "Done")
    expect(host.locator("#settings")).to_be_hidden()
    option, term, rule = sent
    assert (option["options"]["music"], option["options"]["pace"]) == (True, "steady")
    assert (term["laps"], term["rules"]["star"]) == (2, None)
    assert (rule["laps"], rule["rules"]["star"]) == (1, "pot")
