"""Give a pad the seat of a name: a player's who is there, or a newcomer's."""

from collections.abc import Collection

from host.base.errors import Message
from host.base.spelling import key
from host.dialogue.inputs import SitDown
from host.engine.seats import MOST_PEOPLE
from host.language.en.names import typed_name_refusal
from host.screen.admission import Admission
from host.screen.view_builder import ViewBuilder


def take_seat(
    views: ViewBuilder,
    admission: Admission,
    token: str,
    name: str,
    connected: Collection[str],
    last_token: str = "",
) -> SitDown | Message:
    """What to tell the dialogue, or why not. `last_token` is of that browser's last seat."""
    sitters = views.sitters
    if (known := next((each for each in sitters if key(each) == key(name)), None)) is None:
        if views.is_full:
            return Message("screen-table-full", most=MOST_PEOPLE)
        refusal = typed_name_refusal(name, views.seats) or admission.claim(token, name, connected)
        return refusal or SitDown(name)
    name, colour = known, sitters[known]
    # A new tab takes the seat from an older one on the same phone.
    is_same_phone = admission.name(last_token) == key(name)
    takes_over = admission.is_held(name) and not is_same_phone
    if refusal := admission.claim(token, name, () if is_same_phone else connected):
        return refusal
    if not is_same_phone:
        views.hand_over(colour)
    return SitDown(name, takes_over)
