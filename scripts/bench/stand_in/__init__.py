"""A device of our own that speaks ESPHome's protocol, as the source of firmware 2026.6 has it."""
