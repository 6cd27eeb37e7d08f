from contextlib import suppress
from urllib.parse import quote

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


def redirected(link):
    return f"https://eur01.safelinks.example/?url={quote(link, safe='')}&data=05%7C02&reserved=0"


def proofpointed(link):
    escaped = link.replace("-", "-2D").replace(":", "-3A").replace("/", "_")
    escaped = escaped.replace("[", "-5B").replace("]", "-5D")
    return f"https://urldefense.example/v2/url?u={escaped}&d=DwMF&c=x-y_z"


def bare(link):
    return link.partition("//")[2]


WRAPPERS = {
    "redirect": redirected,
    "forwarded": lambda link: redirected(redirected(redirected(link))),
    "lower-case escapes": lambda link: redirected(link).lower(),
    "unescaped": lambda link: f"https://www.search.example/url?q={link}&sa=D&ust=17",
    "in the path": lambda link: f"https://t.example/L0/{quote(link, safe=':')}/1/0100",
    "no scheme inside": lambda link: f"https://out.example/away?to={quote(bare(link), safe='')}",
    "in the fragment": lambda link: f"https://out.example/#{bare(link)}",
    "proofpoint 2": proofpointed,
    "proofpoint 3": lambda link: f"https://urldefense.example/v3/__{link}__;!!Ab-c$",
    "tracking": lambda link: f"{link}?utm_source=chat&utm_medium=https%3A%2F%2Fchat.example",
    "outlook": lambda link: f"{link}<{redirected(link)}>",
    "slack": lambda link: f"<{link}|{bare(link)}>",
    "shortened label": lambda link: f"[{bare(link)[:-3]}…]({link})",
    "label": lambda link: f"[{bare(link)}]({link})",
    "html": lambda link: f'<a href="{link.replace("/", "&#x2F;")}">join&nbsp;me</a>',
    "json": lambda link: '{"text":"' + link.replace("/", "\\/") + '"}',
    "markdown escapes": lambda link: link.replace(".", "\\.").replace("-", "\\-"),
    "after another link": lambda link: f"Rules: https://example.org/rules table: {bare(link)}",
    "after another site": lambda link: f"Call on https://example.org and join {bare(link)}!",
    "japanese": lambda link: f"ここです「{link}」よろしく",
    "at the end of a long mail": lambda link: "As I was saying. " * 500 + link,
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize(
    "relay", ["http://192.168.1.20:8309", "https://a-b.tunnel.example/x", "http://[fd00::1]:8309"]
)
def test_a_wrapped_link_gives_the_real_invite_and_never_the_wrappers_host(relay, wrapper):
    link = f"{relay}/rooms/7K3M01XZ"
    assert str(read_invite(WRAPPERS[wrapper](link))) == link
    assert str(read_invite(f"Hi! {WRAPPERS[wrapper](link)} (see you at 8)")) == link


@pytest.mark.parametrize("gap", ["\n", "\r\n  ", " ", "\n> > ", "=\r\n"])
@pytest.mark.parametrize("whole", [LINK, redirected(LINK)])
def test_a_line_may_wrap_anywhere(whole, gap):
    for at in range(len(whole)):
        assert str(read_invite(whole[:at] + gap + whole[at:])) == LINK


@pytest.mark.parametrize("other", [LINK.replace("7K3M", "8K3M"), LINK.replace(".20", ".21")])
def test_two_different_invites_get_a_question(other):
    pasted = f"{LINK}\nno wait, {redirected(other)}\n> {LINK}"
    assert list(map(str, read_invites(pasted))) == [LINK, other]
    with pytest.raises(Refusal, match=f"{LINK} or {other}\\?"):
        read_invite(pasted)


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
    ("pasted", "code"),
    [
        ("", "not_an_invite"),
        ("7K3M01XZ", "not_an_invite"),
        ("https://example.org/", "not_an_invite"),
        ("x" * 1_000_000, "too_long"),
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


@pytest.mark.parametrize("around", ["{}", "<{}>.", "[my seat]({})", "{} is {}"])
def test_a_seat_link_keeps_its_token(around):
    seat = Invite("https://relay.example.org/a", "7K3MQ9XD", "aB-_" * 8)
    assert read_invite(around.format(seat.link, seat)) == seat
    assert seat.token not in f"{seat} {seat.socket_url}"


def test_a_seat_link_that_was_cut_short_is_not_taken_for_an_invite():
    with pytest.raises(Refusal, match="lost its end"):
        read_invite("https://relay.example.org/rooms/7K3MQ9XD#seat=aB-_aB")
