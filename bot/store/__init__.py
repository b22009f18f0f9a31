"""All the SQL, written once in what SQLite and PostgreSQL share."""
