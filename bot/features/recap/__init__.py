"""One post a day with yesterday's results, for servers that ask for it."""
