"""What the game does for its players. Takes ids, returns frozen values, knows no Discord."""
