"""The table that games with a GM share: offers, questions, typed dice, edits, undo and secrets.

A game subclasses `rules.TableRules`. It gives a state, the actions open to each seat, and a
board to draw. docs/table-author.md walks through it.
"""
