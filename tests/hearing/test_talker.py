from host.audio.samples import silence
from host.hearing import frames, talker
from host.hearing.frames import Frame


def test_the_room_just_before_the_hosts_own_sound_is_no_speech():
    def spoken(*, own):
        sound = [(-55.0, 0.0, False)] * 20 + [(-40.0, 0.9, own)] * 5
        heard = [Frame(0, silence(frames.SECONDS), *each) for each in sound]
        return talker.spoken(heard, -55.0)

    assert (spoken(own=True), spoken(own=False)) == ([], [20, 21, 22, 23, 24])
