"""Turns the choices that the gridtune command made into headers and reports."""
