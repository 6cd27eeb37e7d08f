"""tests/ui/web/invite.test.js holds the page to the same cases."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.uri import parse_uri

from blackbox.engine.refusal import Refusal
from net.invite import (
    Invite,
    new_code,
    new_token,
    read_code,
    read_invite,
    read_invites,
    read_relay,
)

LINK = "http://192.168.1.20:8309/rooms/7K3M01XZ"
VECTORS = json.loads((Path(__file__).parents[1] / "invite_vectors.json").read_bytes())
TOO_LONG = {"pasted": "x" * 10**6, "problem": "too_long"}


@pytest.mark.parametrize("case", VECTORS["invites"], ids=lambda case: case["name"])
def test_an_invite_is_read_as_people_paste_it(case):
    for pasted in (case["pasted"], f"Hi! {case['pasted']} (see you at 8)"):
        assert [each.link for each in read_invites(pasted)] == case["invites"]


@pytest.mark.parametrize("case", VECTORS["wrapped"])
def test_a_line_may_wrap_anywhere(case):
    whole = case["whole"]
    for at in range(len(whole)):
        assert str(read_invite(whole[:at] + case["gap"] + whole[at:])) == case["invite"]


def test_two_different_invites_get_a_question():
    other = LINK.replace("7K3M", "8K3M")
    with pytest.raises(Refusal, match=f"{LINK} or {other}\\?"):
        read_invite(f"{LINK} {other}")


@pytest.mark.parametrize(
    ("relay", "socket"),
    [
        ("https://relay.example.org/games/A", "wss://relay.example.org/games/A"),
        ("https://example.org/my%20games", "wss://example.org/my%20games"),
        ("https://example.org/rooms", "wss://example.org/rooms"),
        ("http://[fd00::1]:8309", "ws://[fd00::1]:8309"),
    ],
)
def test_the_room_is_the_invite_with_another_scheme(relay, socket):
    invite = read_invite(f"{relay}/rooms/7K3M01XZ")
    assert invite == Invite(relay, "7K3M01XZ")
    assert invite.socket_url == f"{socket}/rooms/7K3M01XZ"


@pytest.mark.parametrize(
    "case", [*VECTORS["problems"], {"pasted": "x" * 10**6, "problem": "too_long"}]
)
def test_what_is_not_an_invite_is_told_why(case):
    with pytest.raises(Refusal) as refused:
        read_invite(case["pasted"])
    assert refused.value.code == case["problem"]


@pytest.mark.parametrize(
    ("typed", "relay"),
    [
        (" Relay.Example.org/ ", "https://relay.example.org"),
        ("den:8309", "http://den:8309"),
        ("wss://example.org/a/", "https://example.org/a"),
        ("https://example.org/a/rooms/7K3M01XZ", "https://example.org/a"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_relay_is_read_as_people_type_it(typed, relay):
    assert read_relay(typed) == relay


@given(st.text() | st.text("[]:/.@%?#;\\a1é\0", max_size=12))
def test_any_address_is_refused_or_can_be_dialled(address):
    with suppress(Refusal):
        invite = read_invite(f"http://{address}/rooms/7K3M01XZ")
        assert parse_uri(invite.socket_url).resource_name.endswith("/rooms/7K3M01XZ")
        assert read_invite(str(invite)) == invite


def test_new_codes_and_tokens():
    codes = {new_code() for _ in range(200)}
    assert len(codes) == 200
    assert all(read_code(code) == code for code in codes)
    assert len(new_token()) * 6 >= 128


def test_a_seat_links_token_is_in_no_address():
    seat = Invite("https://relay.example.org/a", "7K3MQ9XD", "aB-_" * 8)
    assert seat.token not in f"{seat} {seat.socket_url}"
