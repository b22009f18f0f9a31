"""The SQLite and PostgreSQL drivers, behind one interface. Queries are written once for both."""
