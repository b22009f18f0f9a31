"""A role that moves to each week's winners."""
