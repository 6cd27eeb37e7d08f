"""Mobile Suit Skirmish, by The Intrepid. The ids (SK-8) are those of docs/skirmish.md."""
