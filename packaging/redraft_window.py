"""The frozen build's `redraft-gui` program."""

from redraft_gui.app import main

main()
