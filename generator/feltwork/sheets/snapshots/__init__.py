"""The parts of the kind strategy-snapshot: its record, how each street fills it, its questions."""
