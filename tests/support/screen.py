"""A message as a player sees it, held to Discord's limits."""

import re
from typing import ClassVar

GREEN = 3


def units(text):
    """Length in UTF-16, the stricter of the two ways Discord might count."""
    return len((text or "").encode("utf-16-le")) // 2


class Screen:
    # Set while a test plays in another language: for each label, the English that it stands for.
    english: ClassVar[dict[str, list[str]]] = {}

    def __init__(self, payload):
        self.payload = payload
        self.private = bool(payload.get("flags", 0) & 64)
        self.rows = [row["components"] for row in payload.get("components") or []]
        self.controls = [control for row in self.rows for control in row]
        self.embed = (payload.get("embeds") or [{}])[0]
        self.description = self.embed.get("description", "")
        fields = [text for f in self.embed.get("fields", []) for text in (f["name"], f["value"])]
        footer = self.embed.get("footer", {}).get("text")
        self._parts = [self.embed.get("title"), self.description, *fields, footer]
        self.text = "\n".join(filter(None, [payload.get("content"), *self._parts]))

    def check_limits(self):
        assert units(self.payload.get("content")) <= 2000
        assert units(self.embed.get("title")) <= 256
        assert units(self.description) <= 4096
        assert sum(map(units, self._parts)) <= 6000
        assert len(re.findall(r"<:\w+:\d+>|\*\*.+?\*\*", self.description)) < 100
        assert len(self.rows) <= 5 and all(1 <= len(row) <= 4 for row in self.rows)
        ids = [control["custom_id"] for control in self.controls]
        assert len(set(ids)) == len(ids) and all(len(i) <= 100 for i in ids)
        assert all(len(label) <= 80 for label in self.labels)
        for menu in (control for control in self.controls if "options" in control):
            assert len(menu["options"]) <= 25 and len(menu.get("placeholder") or "") <= 150
            assert all(len(option["label"]) <= 100 for option in menu["options"])
        assert all(len(a.get("description") or "") <= 1024 for a in self.attachments)
        return self

    @property
    def attachments(self):
        return self.payload.get("attachments") or []

    @property
    def labels(self):
        return [control["label"] for control in self.controls if "label" in control]

    @property
    def live(self):
        return any("Draw" in self.meanings(label) for label in self.labels[7:8])

    def meanings(self, label):
        return self.english.get(label, [label])

    @property
    def moves(self):
        return [move for move in range(8) if not self.controls[move].get("disabled")]

    @property
    def green(self):
        return [index for index, control in enumerate(self.controls) if control["style"] == GREEN]

    @property
    def score(self):
        return int(re.search(r"Score \*\*(\d+)", self.text)[1])

    @property
    def deal(self):
        return int(re.search(r"Deal #(\d+)", self.text)[1])

    @property
    def stock(self):
        found = re.search(r"Stock \*\*(\d+)", self.text)
        return int(found[1]) if found else 0

    def control(self, which):
        """By position, or by the start of its label."""
        if isinstance(which, int):
            return self.controls[which]
        found = [
            c
            for c in self.controls
            if any(text.startswith(which) for text in self.meanings(c.get("label", "")))
        ]
        found = [c for c in found if which in self.meanings(c["label"])] or found
        assert len(found) == 1, f"{which!r} among {self.labels}"
        return found[0]

    def id_of(self, which):
        return self.control(which)["custom_id"]
