"""`python -m redraft`, and the frozen build's `redraft` program."""

import sys
from pathlib import Path

from redraft.child import PREPARE_FLAG

if sys.argv[1:2] == [PREPARE_FLAG]:
    from redraft.models.install import worker

    sys.exit(worker.main(Path(sys.argv[2]), Path(sys.argv[3])))

from redraft.cli import main

main()
