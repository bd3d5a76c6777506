"""Tablehost: an offline voice host for family party games."""

import os

# Otherwise ONNX Runtime stores a device ID and reports to its makers once anything imports it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
