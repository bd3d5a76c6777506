"""The mel spectrogram that both Whisper and the speaker encoder read."""

from functools import cache

import numpy as np
import numpy.typing as npt

from host.audio.samples import RATE, Samples

Floats = npt.NDArray[np.float32]

FFT_SIZE = 400  # Samples: 25 ms.
HOP = 160  # Samples: 10 ms.
_KNEE = 4800  # Hertz, above which a warp shrinks to nothing at the top of the band.


@cache
def mel_filters(bands: int, warp: float = 1.0) -> Floats:
    """Slaney's mel scale: linear up to 1 kHz (mel 15), logarithmic above.

    The filters lie `warp` times higher, which lowers the voice by as much.
    """
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / log_step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(log_step * (mels - 15)))
    edges = np.interp(edges, [0, _KNEE, RATE / 2], [0, _KNEE * warp, RATE / 2])[:, None]
    bins = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    slopes = np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle))
    return np.asarray(np.maximum(slopes, 0) * 2 / (high - low), np.float32)


def mel_power(samples: Samples, bands: int, hops: int, warp: float = 1.0) -> Floats:
    """A row for each band. The sound is cut, or padded with silence, to so many hops."""
    padded = np.zeros(hops * HOP + FFT_SIZE, np.float32)
    kept = samples[: hops * HOP]
    padded[FFT_SIZE // 2 : FFT_SIZE // 2 + len(kept)] = kept
    windows = np.lib.stride_tricks.sliding_window_view(padded, FFT_SIZE)[::HOP][:hops]
    power = np.abs(np.fft.rfft(windows * np.hanning(FFT_SIZE + 1)[:-1].astype(np.float32))) ** 2
    # einsum keeps BLAS out of it, whose threads would go on spinning beside the encoder's.
    return np.asarray(np.einsum("bf,tf->bt", mel_filters(bands, warp), power), np.float32)
