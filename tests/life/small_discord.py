"""Discord's REST API for one server, in memory. It takes the place of the bot's connection."""

import asyncio
from types import SimpleNamespace

import discord

from tests.support.players import SERVER
from tests.support.stand_in import BOT, WHEN, StandIn

CHAMPION, BOTS_ROLE = 21, 22
MANAGE_ROLES = str(discord.Permissions(manage_roles=True).value)
ROLES = [
    {"id": str(SERVER), "name": "@everyone", "position": 0},
    {"id": str(CHAMPION), "name": "Champion", "position": 1},
    {"id": str(BOTS_ROLE), "name": "Escalator", "position": 2, "permissions": MANAGE_ROLES},
]


def refusal(status, code=0, **headers):
    kind = {403: discord.Forbidden, 404: discord.NotFound}.get(status, discord.HTTPException)
    response = SimpleNamespace(status=status, reason="", headers=headers)
    return kind(response, {"code": code, "message": "Refused"})


class SmallDiscord:
    def __init__(self):
        self.posts, self.holders, self.away = {}, set(), set()
        self.trouble = None  # "slow", or an error
        self.requests = 0
        self._message = StandIn().message

    def connect(self, bot):
        bot.http.request = self._request
        bot._connection.user = SimpleNamespace(id=int(BOT["id"]))

    async def _request(self, route, **sent):
        self.requests += 1
        if self.trouble == "slow":
            await asyncio.sleep(0.01)
        elif self.trouble:
            raise self.trouble
        match route.method, route.url.removeprefix(route.BASE).split("/")[1:]:
            case "GET", ["guilds", _]:
                return {"id": str(SERVER), "name": "Home", "roles": ROLES}
            case _, ["guilds", _, "members", user, *_] if int(user) in self.away:
                raise refusal(404, 10007)
            case "GET", ["guilds", _, "members", user]:
                held = [CHAMPION] if int(user) in self.holders else []
                return {"roles": [BOTS_ROLE] if user == BOT["id"] else held, "joined_at": WHEN}
            case "PUT", ["guilds", _, "members", user, "roles", _]:
                self.holders.add(int(user))
            case "DELETE", ["guilds", _, "members", user, "roles", _]:
                self.holders.discard(int(user))
            case "POST", ["channels", _, "messages"]:
                made = self._message(sent["json"])
                self.posts[made["id"]] = made
                return made
            case _, ["channels", _, "messages", message] if message not in self.posts:
                raise refusal(403, 50005)  # it is another application's
            case "PATCH", ["channels", _, "messages", message]:
                self.posts[message] = self._message(sent["json"], self.posts[message])
                return self.posts[message]
            case unknown:
                raise AssertionError(unknown)
        return None
