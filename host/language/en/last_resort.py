"""The one message that cannot be in prompts/messages/: it reports that those are unusable.

Only the standard library is used, because the set-up scripts report their failures with it too.
"""

from host.base.errors import Message
from host.language.wording import WordingUnusable, render


def render_or_fallback(message: Message | Exception) -> str:
    try:
        return _explained(message) if isinstance(message, WordingUnusable) else render(message)
    except WordingUnusable as error:
        return _explained(error)


def _explained(error: WordingUnusable) -> str:
    cause = error.cause
    why = f"it has no usable wording for {cause.id}" if isinstance(cause, Message) else cause
    return f"Cannot use {error.path}: {why}. Mend the file, or install Tablehost again."
