"""A microphone and a speaker on one clock: the local device, or one on the network."""
