"""The daily: one deal and one ranked try a date, the archive, streaks and sharing."""
