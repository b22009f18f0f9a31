"""The one post a day, with yesterday's results and today's."""
