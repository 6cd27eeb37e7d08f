"""Running the campaign: its pace, values set by hand, the library and the campaign's file."""
