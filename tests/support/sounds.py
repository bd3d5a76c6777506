"""Synthetic signals, and a way to stream them in blocks."""

import numpy as np

from host.audio.samples import RATE, silence


def hiss(seconds, seed=0, level=0.001):
    return np.random.default_rng(seed).normal(0, level, round(seconds * RATE)).astype(np.float32)


def phrase():
    return np.concatenate([silence(1.5), 2 * hum(0.4), silence(1.1)]) + hiss(3)


def streamed(work, samples, size=160):
    return np.concatenate([work(samples[at : at + size]) for at in range(0, len(samples), size)])


def claps(count, seconds=6.0):
    """Synthetic: bursts of noise that die away in a few hundredths of a second."""
    chance = np.random.default_rng(count)
    sound = chance.normal(0, 0.001, round(seconds * RATE))
    for at in np.linspace(0.3, seconds - 0.5, count):
        burst = chance.normal(0, chance.uniform(0.1, 0.4), 3000) * np.exp(-np.arange(3000) / 300)
        sound[round(at * RATE) :][:3000] += burst
    return np.clip(sound, -1, 1).astype(np.float32)


def hum(seconds):
    time = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * 160 * (time + 0.001 * np.sin(2 * np.pi * 5 * time))
    return (0.05 * np.sin(phase) + 0.03 * np.sin(2 * phase)).astype(np.float32)


def talk(seconds, seed=0):
    """Noise that swells and fades as speech does."""
    count = round(seconds * RATE)
    noise = np.random.default_rng(seed).normal(0, 0.03, count)
    swell = np.abs(np.sin(np.arange(count) * 7 / RATE)) + 0.1
    return (np.convolve(noise, np.ones(6), "same") * swell).astype(np.float32)


def room_response():
    """A direct sound, and 0.2 s of reverberation."""
    tail = np.random.default_rng(1).normal(0, 0.03, 3200) * np.exp(-np.arange(3200) / 500)
    return np.append(0.8, tail).astype(np.float32)
