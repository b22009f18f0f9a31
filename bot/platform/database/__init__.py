"""Two drivers behind one seam. Queries are written once, in what SQLite and PostgreSQL share."""
