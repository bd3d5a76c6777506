"""What the pads are asked and offered, and what their taps mean."""
