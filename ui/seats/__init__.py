"""A seat at a table, the ticket that gets it back, and where the table is hosted."""
