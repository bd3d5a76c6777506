"""Samples and an expectation in, utterances out."""
