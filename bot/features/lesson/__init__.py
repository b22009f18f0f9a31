"""The help page, and a lesson of three tiny endgames. Its whole state is in its custom ids."""
