"""Who is looking at a screen, and so which style its cards can have."""

from dataclasses import dataclass

from bot.game.model import Player, Style
from bot.game.views.styles import STYLES


@dataclass(frozen=True, kw_only=True)
class Viewer:
    """Who is looking at a board."""

    player: Player
    alone: bool = False  # nobody else could see a post here
    may_attach: bool = True  # false once Discord has refused this answer's picture

    def style_for_play(self, chosen: Style) -> Style:
        """The style of a board that is played on."""
        return chosen if self.may_attach else STYLES[chosen].without_pictures

    def style_for_advice(self, chosen: Style) -> Style:
        """The style of a review, an answer or a win, which in the Emoji style are pictures too."""
        return self.style_for_play(STYLES[chosen].for_advice)
