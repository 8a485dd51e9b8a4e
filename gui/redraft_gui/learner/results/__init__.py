"""What the engine has said of the essay as it now stands. No widgets."""
