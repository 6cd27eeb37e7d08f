"""The screens of Blackbox."""
