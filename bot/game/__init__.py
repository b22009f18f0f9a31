"""What every game shares: its record, the rules of its kind, saving, ending and the board."""
