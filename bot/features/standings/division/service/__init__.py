"""Regrouping divisions each Monday, placing newcomers, and reading the tables."""
