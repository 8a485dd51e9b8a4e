"""What both windows use: the engine's client, the theme and small widgets."""
