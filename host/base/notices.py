"""Lower parts never speak or print. They log a notice, and the command decides how it is told."""

import logging

from host.base.errors import Message

LOGGER = logging.getLogger("host.notices")
"""The `msg` of each of its records is a `Message`."""


def notify(id_: str, /, **facts: object) -> None:
    LOGGER.warning(Message(id_, **facts))
