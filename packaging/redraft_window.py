"""The frozen build's `redraft-gui` program."""

import sys

from redraft_gui.app import main

sys.exit(main())
