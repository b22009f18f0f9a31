"""The rules and the solver. Pure: no I/O, no clock, no Discord."""
