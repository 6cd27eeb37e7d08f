"""Running the campaign: its pace, values set by hand, and the campaign's file."""
