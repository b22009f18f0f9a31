"""The help page, and a lesson of three tiny endings. Its whole state is in its custom ids."""
