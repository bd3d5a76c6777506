"""The real command, with High or Low registered."""

import sys

from host.cli.main import main
from host.games import registry
from tests.support.high_low import GAME

registry.register(GAME)
sys.exit(main())
