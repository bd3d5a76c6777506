"""Stand-ins for Windows and macOS, to run real libraries over."""
