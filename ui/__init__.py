"""What a player looks at: the desktop window, and the page in `web`. They only draw."""
