"""The worked examples' encounter, on a map."""

from blackbox.engine.table.map import HEAVY, LIGHT, Survey
from tests.games.breach.hellas import AVA, ELI, FOE, GUARD, NOA, OTHER, VAL, scramble

POSTS = {AVA: "B2", NOA: "A10", ELI: "B10", VAL: "C10", FOE: "H2", OTHER: "AC12", GUARD: "AD12"}


def plaza(table=None, heavy="", light="", **squares):
    """Ava and the first enemy suit face each other along row 2, six squares apart."""
    table = (table or scramble()).act("map.lay", columns=30, rows=12)
    with table.rigged() as game:
        game.grid.squares = {**POSTS, **squares}
    for ground, where in ((HEAVY, heavy), (LIGHT, light)):
        if where:
            table.act("map.paint", ground=ground, squares=where)
    return table


def square(table, id):
    return table.game.current_grid.squares[id]


def reached(table, seat="player-1"):
    [aim] = (each for each in table.view(seat).board.map.aims if each.drag)
    return {name: band for band in aim.reach for name in band.squares}


def surveyed(table, offer, at, seat="player-1"):
    return table.rules.answer(table.state, table.match.log, seat, Survey(offer, at))
