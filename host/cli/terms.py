"""`tablehost terms`: list or forget the terms that tables have allowed."""

from argparse import Namespace

from host.errors import BadInput, Trouble
from host.spelling import printable
from host.store import learnt, places


def terms(options: Namespace) -> None:
    if options.forget is None:
        rows = [f"{theme}: {', '.join(words)}" for theme, words in learnt.terms().items()]
        print("\n".join(map(printable, rows)) or "No terms have been learnt yet.")
    elif not learnt.knows(options.forget):
        raise BadInput(f"{options.forget!r} is not a learnt term. List them with: tablehost terms")
    elif learnt.forget(options.forget):
        print(f"Forgot {printable(options.forget)}.")
    else:
        raise Trouble(f"Cannot write in {places.home()}. Make room there, and try again.")
