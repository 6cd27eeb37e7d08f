"""The one screen of every table game. It draws the view and sends commands, and knows no rules."""
