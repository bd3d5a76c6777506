"""`tablehost terms`: list or forget the terms that tables have allowed."""

from argparse import Namespace

from host.base.errors import BadInput, Trouble
from host.base.spelling import printable
from host.language.wording import worded
from host.store import learnt, places


def terms(options: Namespace) -> None:
    if options.forget is None:
        rows = [f"{theme}: {', '.join(words)}" for theme, words in learnt.terms().items()]
        print("\n".join(map(printable, rows)) or worded("terms-none"))
    elif not learnt.knows(options.forget):
        raise BadInput("terms-not-learnt", term=options.forget)
    elif learnt.forget(options.forget):
        print(worded("terms-forgot", term=printable(options.forget)))
    else:
        raise Trouble("terms-cannot-write", folder=places.home())
