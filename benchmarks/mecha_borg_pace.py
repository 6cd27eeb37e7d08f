"""How fast the clock runs in Operation Fallen Sky, for four rolled pilots who play to win.

They shoot while there is an enemy, hold until relieved, and then leave. Enemies fire at random.

python -m benchmarks.mecha_borg_pace [MISSIONS]
"""

import random
import sys
from collections import Counter
from statistics import median

from blackbox.games.mecha_borg.rules import MechaBorg
from tests.tables import PlayedTable

SPENDING = ("cohesion", "prevent")


def choose(offers, game, rng):
    """The offer that such a table takes next, and its values."""
    wishes = [".eject", ".seal", ".rise"]
    if game["mission"]["done"]:
        hostile = any(enemy["status"] == "active" for enemy in game["enemies"].values())
        wishes += [".extract", ".move"] if hostile else ["end_combat", ".extract", ".move"]
    for wish in (*wishes, ".attack", ".clear", ".pass", "end_turn", "round"):
        for offer in offers:
            on_the_bar = offer.place != "menu" or not offer.unit
            enemy_moves = wish == ".move" and offer.unit not in game["pilots"]
            if wish in offer.id and on_the_bar and not enemy_moves:
                if wish == ".attack":
                    return offer.id, {"target": rng.choice(offer.fields[0].options).id}
                if wish != ".move":
                    return offer.id, {}
                if any(option.id == "extract" for option in offer.fields[0].options):
                    return offer.id, {"zone": "extract"}
    return "end_mission", {}


def answer(field, spends, rng):
    ids = [option.id for option in field.options if not option.grave]
    dear = [id for id in ids if id in SPENDING]
    return dear[0] if spends and dear else rng.choice([id for id in ids if id not in dear])


def fly(seed, spends):
    """The state at the end, and the clock as each round closed."""
    rng = random.Random(seed)
    table, clocks = PlayedTable(MechaBorg(), rng=rng), {}
    for offer in (*["roll_pilot"] * 4, "fallen_sky", "launch", "start_combat"):
        table.act(offer)
    while (game := table.state.game)["phase"] == "mission" or table.question:
        if table.question:
            table.answer(answer(table.question.field, spends, rng))
        else:
            offers = [each for each in table.view().offers if not each.edit]
            offer, values = choose(offers, game, rng)
            table.act(offer, **values)
        clocks[table.state.game["round"]] = table.state.game["clock"]
    return game, clocks


def main() -> None:
    missions = int(sys.argv[1]) if sys.argv[1:] else 300
    for spends in (False, True):
        flown = [fly(seed, spends) for seed in range(missions)]
        falls = Counter(game["round"] for game, _ in flown if game["clock"] == 20)
        print("Spending Cohesion at every chance:" if spends else "Spending no Cohesion:")
        print(f"  the sky falls in {falls.total()} of {missions}, by round:", sorted(falls.items()))
        ends = [[clocks.get(n, game["clock"]) for game, clocks in flown] for n in range(1, 7)]
        print("  median clock after rounds 1 to 6:", [median(each) for each in ends])
        print("  endings:", dict(Counter(game["mission"]["ending"] for game, _ in flown)))


if __name__ == "__main__":
    main()
