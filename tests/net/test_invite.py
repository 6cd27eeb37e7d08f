from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.uri import parse_uri

from blackbox.engine.refusal import Refusal
from net.invite import Invite, new_code, new_token, read_code, read_invite, read_relay

LINK = "http://192.168.1.20:8309/rooms/7K3M01XZ"


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f"  {LINK} \r\n",
        f"<{LINK}>",
        f"{LINK}.",
        f"{LINK}/",
        f"{LINK}?fbclid=abc#top",
        f"“{LINK}”",
        f"**{LINK}**",
        f"[{LINK}]({LINK})",
        f"Rules at https://example.org/rules, join here: {LINK} see you at 8",
        f"\ufeff{LINK[:35]}\u200b{LINK[35:]}",
        LINK.lower(),
        LINK.upper(),
        LINK.replace("http", "ws"),
        LINK.removeprefix("http://"),
        LINK.replace("01", "Ol"),
        LINK.replace("01", "-oI"),
        LINK.replace("01", " 01"),
        LINK.replace("01", "\u201101"),
        LINK.replace("7K3M", "\uff17\uff2b\uff13\uff2d"),
    ],
)
def test_an_invite_is_read_as_people_paste_it(pasted):
    assert str(read_invite(pasted)) == LINK


@pytest.mark.parametrize("gap", ["\n", "\r\n  ", " "])
def test_a_line_may_wrap_anywhere(gap):
    for at in range(len(LINK)):
        assert str(read_invite(LINK[:at] + gap + LINK[at:])) == LINK


@pytest.mark.parametrize(
    ("relay", "socket"),
    [
        ("https://relay.example.org/games/A", "wss://relay.example.org/games/A"),
        ("https://example.org/rooms", "wss://example.org/rooms"),
        ("http://[fd00::1]:8309", "ws://[fd00::1]:8309"),
    ],
)
def test_the_room_is_the_invite_with_another_scheme(relay, socket):
    invite = read_invite(f"{relay}/rooms/7K3M01XZ")
    assert invite == Invite(relay, "7K3M01XZ")
    assert invite.socket_url == f"{socket}/rooms/7K3M01XZ"


@pytest.mark.parametrize(
    ("pasted", "code"),
    [
        ("", "not_an_invite"),
        ("7K3M01XZ", "not_an_invite"),
        ("https://example.org/", "not_an_invite"),
        ("x" * 1_000_000, "not_an_invite"),
        (LINK[:-1], "bad_code"),
        (LINK + "A", "bad_code"),
        (LINK.replace("Z", "U"), "bad_code"),
        ("/rooms/7K3M01XZ", "bad_address"),
        (LINK.replace("8309", "83090"), "bad_address"),
        (LINK.replace("http", "ftp"), "bad_address"),
        (LINK.replace("//", "//me:secret@"), "bad_address"),
        (LINK.replace("//", "//:secret@"), "bad_address"),
    ],
    ids=lambda value: value[:50],
)
def test_what_is_not_an_invite_is_told_why(pasted, code):
    with pytest.raises(Refusal) as refused:
        read_invite(pasted)
    assert refused.value.code == code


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
