"""Mobile Suit: Tactical Breach. docs/breach.md lists the ids, TB-1 on, and our rulings.

`content` is what the GM supplies, `state` is the campaign, and `rules` joins it to the table.
"""
