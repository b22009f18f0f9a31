"""Declares the home screen, which has nothing to install."""

from bot.game.wiring import Feature

FEATURE = Feature(install=lambda services: None)
