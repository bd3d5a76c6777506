"""Hypothesis strategies."""

from hypothesis import strategies as st

ODD_TEXT = st.lists(
    st.sampled_from(
        [
            *"0123456789 ,.-/:+x^=%$£°#'½²√&٣",
            *("00", "19", "th", "s", "m", "St", "V", "I", "Henry ", " and ", " May", "pm", "half"),
            *(" dozen", " point ", " hundred", " over ", "minus ", " dollars ", " million"),
        ]
    ),
    max_size=14,
).map("".join)
