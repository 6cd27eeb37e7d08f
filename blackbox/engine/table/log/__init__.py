"""The log beyond what the rules write: free dice, players' lines, and reading it all back."""
