"""One lasting message in a channel, with the way in to the daily and the standings."""
