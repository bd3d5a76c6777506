"""A device that speaks ESPHome's protocol, as the microphone and the speaker."""
