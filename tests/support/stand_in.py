"""A loopback stand-in for Discord's gateway and REST API, with faults on demand."""

import asyncio
import itertools
import json
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import formatdate
from zlib import crc32

from aiohttp import WSMsgType, web
from discord.utils import time_snowflake

from tests.support.screen import Screen

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.stand.in-token-that-must-stay-out-of-logs"
APPLICATION = 1000000000000000001
SERVER, CHANNEL = 4 << 23, 1000000000000000003  # the server is on shard 0 of 2
ADMIN = 99
BANNED = 1015  # Cloudflare's code, which comes on a web page
BOT = {"id": str(APPLICATION), "username": "Escalator", "discriminator": "0", "avatar": None}
WHEN = "2026-01-01T00:00:00+00:00"
POSTING = 19456  # View Channel, Send Messages and Embed Links
EMBED_LINKS = 1 << 14
ATTACH_FILES = 1 << 15
DM_CHANNELS = 2 * 10**18  # a user's DM channel has this plus their id
TEXT_CHANNEL = {"id": str(CHANNEL), "type": 0, "name": "games", "position": 0}
GUILD = {
    **{"id": str(SERVER), "name": "Home", "channels": [TEXT_CHANNEL], "member_count": 2},
    "roles": [{"id": str(SERVER), "name": "@everyone", "permissions": str(POSTING)}],
    "members": [{"user": BOT, "roles": [], "joined_at": WHEN, "flags": 0}],
}
OPTION_TYPES = {str: 3, int: 4, bool: 5}


def _user(number):
    return {"id": str(number), "username": f"p{number}", "discriminator": "0", "avatar": None}


def reply(body, status=200):
    # discord.py wants exactly this content type, and retries a 429 only if it came through Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


@dataclass
class Fault:
    path: str
    status: int
    code: int
    times: float
    body: dict
    taken: bool  # Discord did it, and then failed to say so


@dataclass
class RateLimit:
    """Like Discord's, it has a bucket for each channel or server that the route names."""

    route: str
    requests: int
    seconds: float
    resets_at: dict = field(default_factory=dict)
    used: dict = field(default_factory=dict)

    def spend(self, route):
        """The headers for this request, and whether it is within the limit."""
        now = time.monotonic()
        named = re.search(r"/(channels|guilds)/\d+", route)
        bucket = named[0] if named else ""
        if now >= self.resets_at.get(bucket, 0):
            self.resets_at[bucket] = now + self.seconds
            self.used[bucket] = 0
        self.used[bucket] += 1
        left = self.resets_at[bucket] - now
        headers = {
            "X-RateLimit-Bucket": f"{crc32(self.route.encode()):x}",
            "X-RateLimit-Limit": str(self.requests),
            "X-RateLimit-Remaining": str(max(0, self.requests - self.used[bucket])),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left + 0.001:.3f}",
        }
        return headers, self.used[bucket] <= self.requests


class StandIn:
    def __init__(self):
        self.application = {"integration_types_config": {"0": {}, "1": {}}}
        self.shards, self.logins_left, self.refuse_user_installs = 1, 1000, False
        self.commands, self.emojis, self.posts, self.followups = [], {}, [], []
        self.requests, self.logins, self.resumes = [], [], 0
        self.callback_delay, self.callbacks_seen = 0, 0
        self.sockets, self.faults, self._waiting = {}, [], {}
        self._ids = itertools.count(1400000000000000000)
        self._gateway_line = None
        self.force_private, self.edit_delay = False, 0
        self.edits, self.filled_in, self.nonces, self._deferred = [], [], {}, {}
        self.sent_at, self.acknowledged_in = [], []
        self.limits = []
        self.left = set()  # the users who are on no server
        self.ahead = 0  # seconds by which Discord's clock is ahead of the machine's
        self.refuses_uploads = None  # an error code
        self.guilds = [GUILD]
        self.app_permissions = POSTING | ATTACH_FILES

    def fail(self, path, status, code=0, times=1, taken=False, **body):
        """`path` is a pattern for "METHOD /path"."""
        self.faults.append(Fault(path, status, code, times, body, taken))

    def limit(self, route, requests, seconds):
        """`route` is a pattern for "METHOD /path"."""
        self.limits.append(RateLimit(route, requests, seconds))

    async def event(self, name, data):
        await self._dispatch(self.sockets[0], name, data)

    def count(self, pattern):
        return sum(bool(re.search(pattern, request)) for request in self.requests)

    def cut_gateway(self):
        """Reset the latest connection, with no closing handshake."""
        self._gateway_line.abort()

    async def gateway(self, request):
        self._gateway_line = request.transport
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        shard = None
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            op, data = (event := frame.json())["op"], event["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2:
                shard = data.get("shard", [0, 1])[0]
                login = (time.monotonic(), data)
                guilds = self.guilds if shard == 0 else []
                ready = {
                    "user": BOT,
                    "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
                    "session_id": str(shard),
                    "resume_gateway_url": self.gateway_url,
                    "shard": data.get("shard", [0, 1]),
                    "application": {"id": str(APPLICATION), "flags": 0},
                }
                await self._dispatch(socket, "READY", ready)
                for guild in guilds:
                    await self._dispatch(socket, "GUILD_CREATE", guild)
                self.sockets[shard] = socket
                self.logins.append(login)
            elif op == 6:
                shard = int(data["session_id"])
                await self._dispatch(socket, "RESUMED", {})
                self.sockets[shard], self.resumes = socket, self.resumes + 1
        if self.sockets.get(shard) is socket:
            del self.sockets[shard]
        return socket

    async def _dispatch(self, socket, name, data):
        await socket.send_json({"op": 0, "t": name, "s": next(self._ids) % 10**9, "d": data})

    def message(self, data, old=None):
        blank = {
            **{"id": str(next(self._ids)), "channel_id": str(CHANNEL), "author": BOT, "type": 20},
            **{"content": "", "embeds": [], "components": [], "flags": 0, "pinned": False},
            **{"timestamp": WHEN, "edited_timestamp": None, "tts": False, "mentions": []},
            **{"mention_everyone": False, "mention_roles": []},
        }
        message = (old or blank) | {key: data[key] for key in blank if key in data}
        stored = {"size": 1, "url": "", "proxy_url": ""}
        attachments = [each | stored for each in data.get("attachments") or ()]
        return message | {"content": message["content"] or "", "attachments": attachments}

    async def _callback(self, interaction, body):
        self.callbacks_seen += 1
        if self.callback_delay:
            await asyncio.sleep(self.callback_delay)
        if interaction not in self._waiting:
            return reply({"code": 10062, "message": "Unknown interaction"}, 404)
        answered, pressed, asked_at = self._waiting.pop(interaction)
        self.acknowledged_in.append(time.monotonic() - asked_at)
        if body["type"] == 9:  # a form, which is shown as its title
            answered.set_result(self.message({"content": body["data"]["title"]}))
            return reply({"interaction": {"id": interaction, "type": 3}})
        message = self.message(body.get("data") or {}, pressed if body["type"] in (6, 7) else None)
        if self.force_private:
            message["flags"] |= 64
        if body["type"] == 7 and "content" not in body["data"]:  # a follow-up is the answer
            self._deferred[f"t{interaction}"] = answered, message, True
        elif body["type"] in (5, 6):
            self._deferred[f"t{interaction}"] = answered, message, body["type"] == 6
        elif not answered.done():
            answered.set_result(message | {"edited": body["type"] == 7})
        about = {"id": interaction, "type": 3, "response_message_id": message["id"]}
        return reply({"interaction": about, "resource": {"type": body["type"], "message": message}})

    def _through_token(self, route, body):
        """The first edit or follow-up after a deferral is what the player sees as the answer."""
        editing = route.startswith("PATCH")
        (self.filled_in if editing else self.followups).append(body)
        answered, old, in_place = self._deferred.pop(route.split("/")[3], (None, None, False))
        message = self.message(body, old if editing else None)
        if self.force_private:
            message["flags"] |= 64
        if answered and not answered.done():
            answered.set_result(message | {"edited": editing and in_place})
        return reply(message)

    def _post(self, route, body):
        if not (body.get("enforce_nonce") and body["nonce"] in self.nonces):
            self.posts.append(body | {"channel": int(route.split("/")[2]), "at": time.monotonic()})
            self.nonces[body.get("nonce")] = self.message(body)
        return self.nonces[body.get("nonce")]

    def _register(self, commands):
        if self.refuse_user_installs and any(1 in c["integration_types"] for c in commands):
            return reply({"code": 50035, "message": "Invalid Form Body"}, 400)
        known = {"application_id": str(APPLICATION), "version": "1"}
        self.commands = [c | known | {"id": str(next(self._ids))} for c in commands]
        return reply(self.commands)

    async def rest(self, request):
        route = f"{request.method} /{request.match_info['path']}"
        limit = next((each for each in self.limits if re.search(each.route, route)), None)
        headers, allowed = limit.spend(route) if limit else ({}, True)
        if allowed:
            response = await self._answer(request, route)
        else:
            wait = float(headers["X-RateLimit-Reset-After"])
            response = reply({"message": "Rate limited", "retry_after": wait, "global": False}, 429)
        response.headers.update(headers, Date=formatdate(time.time() + self.ahead, usegmt=True))
        return response

    def _edit(self, route, body):
        if not self.app_permissions & EMBED_LINKS:
            return self.message({})  # Discord accepts it, and ignores the embed
        edited = Screen(body)
        edited.channel = int(route.split("/")[2])
        self.edits.append((time.monotonic(), edited))
        return self.message(body)

    async def _answer(self, request, route):
        if request.content_type.startswith("multipart"):
            body = json.loads((await request.post())["payload_json"])
            if self.refuses_uploads:
                return reply({"code": self.refuses_uploads, "message": "No uploads"}, 400)
        else:
            body = await request.json() if request.can_read_body else None
        if "/channels/" in route:
            self.sent_at.append(time.monotonic())
        for fault in self.faults:
            if fault.times and re.search(fault.path, route):
                fault.times -= 1
                if fault.taken:
                    self._post(route, body)
                error = {"code": fault.code, "message": "Injected", "retry_after": 0.05}
                if fault.code == BANNED:
                    return web.Response(text="<html>", status=429, headers={"Retry-After": "1"})
                return reply(error | fault.body, fault.status)
        if route.startswith("POST /interactions/"):
            answer = await self._callback(route.split("/")[2], body)
            wanted = answer.status != 200 or "with_response" in request.query
            return answer if wanted else web.Response(status=204)
        self.requests.append(route)
        if " /webhooks/" in route:
            return self._through_token(route, body)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        match re.sub(r"/\d+", "/N", route):
            case "GET /users/@me":
                return reply(BOT)
            case "GET /oauth2/applications/@me":
                about = {"id": BOT["id"], "name": "Escalator", "description": "", "icon": None}
                about |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
                return reply(about | {"owner": BOT} | self.application)
            case "GET /gateway/bot":
                limit = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 1}
                # Nothing listens at this gateway: the configured one must win.
                answer = {"url": f"{self.gateway_url}-unused", "shards": self.shards}
                return reply(answer | {"session_start_limit": limit | {"reset_after": 36_000_000}})
            case "PUT /applications/N/commands":
                return self._register(body)
            case "GET /applications/N/commands":
                return reply(self.commands)
            case "GET /applications/N/emojis":
                return reply({"items": list(self.emojis.values())})
            case "POST /applications/N/emojis" if body["name"] not in self.emojis:
                self.emojis[body["name"]] = {"id": str(next(self._ids)), "name": body["name"]}
                return reply(self.emojis[body["name"]])
            case "POST /channels/N/messages":
                return reply(self._post(route, body))
            case "PATCH /channels/N/messages/N":
                edited = self._edit(route, body)
                await asyncio.sleep(self.edit_delay)
                return reply(edited)
            case "DELETE /channels/N/messages/N":
                return web.Response(status=204)
            case "GET /channels/N" if route.endswith(f"/{CHANNEL}"):
                return reply(TEXT_CHANNEL | {"guild_id": str(SERVER)})
            case "GET /guilds/N/members/N":
                user = int(route.rpartition("/")[2])
                if user in self.left:
                    return reply({"code": 10007, "message": "Unknown Member"}, 404)
                return reply({"user": _user(user), "roles": [], "joined_at": WHEN, "flags": 0})
            case "PUT /guilds/N/members/N/roles/N" | "DELETE /guilds/N/members/N/roles/N":
                return web.Response(status=204)
            case "POST /users/@me/channels":
                user = int(body["recipient_id"])
                return reply(
                    {"id": str(DM_CHANNELS + user), "type": 1, "recipients": [_user(user)]}
                )
        return reply({"code": 0, "message": f"No such route: {route}"}, 404)

    async def send(
        self,
        user,
        kind,
        data,
        message=None,
        shard=0,
        server=SERVER,
        installed=True,
        locale="en-US",
        channel=CHANNEL,
    ):
        """Dispatch an interaction, and return a future of its answer."""
        now = datetime.fromtimestamp(time.time() + self.ahead, UTC)
        number = str(time_snowflake(now) + next(self._ids) % 2**22)
        person = _user(user)
        event = {
            **{"id": number, "application_id": BOT["id"], "type": kind, "data": data},
            **{"token": f"t{number}", "version": 1, "attachment_size_limit": 10**7},
            "locale": locale,
            "channel": {"id": str(CHANNEL), "type": 1, "recipients": [person]},
            "authorizing_integration_owners": {"0": str(server or 0)}
            if installed
            else {"1": str(user)},
        }
        if server:
            member = {"user": person, "roles": [], "joined_at": WHEN, "flags": 0}
            event |= {
                "guild_id": str(server),
                "member": member | {"permissions": "32" if user == ADMIN else "0"},
            }
            event["guild"] = {"id": str(server), "locale": "en-US", "features": []}
            event["channel"] = TEXT_CHANNEL | {"id": str(channel)}
            event["app_permissions"] = str(self.app_permissions)
            event["context"] = 0
        else:
            event |= {"user": person, "context": 1}
        if message:
            event["message"] = message
        answered = asyncio.get_running_loop().create_future()
        self._waiting[number] = answered, message, time.monotonic()
        await self._dispatch(self.sockets[shard], "INTERACTION_CREATE", event)
        return answered

    async def slash(self, user, name="escalator", where=None, **options):
        listed = [
            {"name": k, "type": OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": listed}
        return await answer(await self.send(user, 2, data, **where or {}))

    async def tap(self, user, screen, which=None, custom_id=None, values=None, **where):
        """Press without waiting for the answer."""
        data = {"component_type": 2, "custom_id": custom_id or screen.id_of(which)}
        if values:
            data |= {"component_type": 3, "values": values}
        return await self.send(user, 3, data, screen.payload, **where)

    async def press(self, user, screen, which=None, **more):
        return await answer(await self.tap(user, screen, which, **more))

    async def play(self, user, screen, line, **where):
        for move in line:
            screen = await self.press(user, screen, int(move), **where)
        return screen

    async def set_auto_draw(self, user, *, on):
        """With it off, a line is one tap a move."""
        settings = await self.slash(user, "escalator-settings")
        if (label := f"Turn Auto-draw {'on' if on else 'off'}") in settings.labels:
            await self.press(user, settings, label)


async def answer(future):
    # A guard against hanging, far above Discord's 3 s: speed is the benchmark's business.
    async with asyncio.timeout(60):
        return Screen(await future)


@asynccontextmanager
async def stand_in():
    discord = StandIn()
    app = web.Application(client_max_size=10**7)
    app.add_routes([web.get("/gateway", discord.gateway)])
    app.add_routes([web.route("*", "/api/v10/{path:.*}", discord.rest)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    discord.api_url, discord.gateway_url = f"http://{address}/api/v10", f"ws://{address}/gateway"
    try:
        yield discord
    finally:
        await runner.cleanup()
