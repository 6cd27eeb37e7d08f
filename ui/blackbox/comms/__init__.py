"""The call, for a seat in the window. A headset page carries it, and the window shows its state."""
