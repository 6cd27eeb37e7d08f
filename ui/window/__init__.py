"""The one window, with its keyboard, icon and file dialogs."""
