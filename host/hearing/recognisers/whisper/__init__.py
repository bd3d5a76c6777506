"""Whisper in ONNX Runtime, with a biased beam search."""
