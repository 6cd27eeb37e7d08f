"""The games that this seat's person has finished in this room, before the present one."""

from blackbox.games.blackbox.chronicle import in_brief
from blackbox.games.blackbox.script.parts import Act, Cue, Scene
from blackbox.games.blackbox.script.seat import BACK, Seat
from blackbox.games.blackbox.view import SeenGame

EARLIER = "earlier"


def way_in(seat: Seat) -> tuple[Act, ...]:
    return (Act("Earlier games", choose=EARLIER),) if _games(seat) else ()


def scenes(seat: Seat, back: str) -> dict[str, Scene]:
    games = _games(seat)
    scene = Scene(
        "ending",
        (Cue("Only those who played a game can open it.", "dim"),),
        (Act("Back", BACK, choose=back),),
        dark=True,
        title="Earlier games",
        words=tuple(
            f"Game {each.number}: {each.title}, as the {each.seat}. {in_brief(each.outcome)}"
            for each in games
        ),
        extras=tuple(
            Act(f"Game {each.number}: {errand}", errand=errand, game=each.number)
            for each in games
            for errand in ("keepsake", "recording", "card")
        ),
    )
    return {EARLIER: scene} if games else {}


def _games(seat: Seat) -> list[SeenGame]:
    return [each for each in seat.view.games if each.number <= seat.view.earlier_games]
