"""What a second tap on the same spot would press. Every press in the tests is held to it."""

# A new action counts as harmful until it is listed here.
HARMLESS = {
    *("move", "nomove", "ask", "keep", "auto", "resume", "same", "cancel", "help"),
    *(
        "learn",
        "lesson",
        "lessonauto",
        "review",
        "show",
        "step",
        "retry",
        "askdare",
        "accept",
        "scores",
    ),
    *("standings", "period", "page", "settings", "style", "setauto", "export", "askdelete"),
    *("myplace", "archive", "reminder", "remindat", "remindoff", "hidden", "hiddenpage"),
    *("puzzle", "puzzleno", "puzzlenext", "mistakes", "puzzlemove", "puzzleretry", "answer"),
    *("race", "racereview", "field", "sharedmove", "language", "dontpost", "pickday"),
    *("play", "easy", "stats", "opensettings", "daystandings", "racetable", "racepage"),
    *("admin", "setting", "pick", "askzone", "zone", "setup", "skipzone"),
    *("winners", "winnerspage", "games", "gamefilter", "pickgame", "older", "newer", "record"),
    *("statspage", "statsspan", "mistake", "skipmistake", "practise", "practisenext"),
}


def action(control):
    return control["custom_id"].split(":")[1]


def harm_from_second_tap(before, custom_id, after):
    """Rows count from the bottom. A finger stays on its button only if nothing left of it moved."""
    for up, row in enumerate(reversed(before.rows), 1):
        ids = [control["custom_id"] for control in row]
        if custom_id in ids and up <= len(after.rows):
            new, through = after.rows[-up], ids.index(custom_id) + 1
            if [c.get("label") for c in new[:through]] == [c.get("label") for c in row[:through]]:
                new = [
                    c for c in new[through - 1 : through] if action(c) != action(row[through - 1])
                ]
            return [c["label"] for c in new if action(c) not in HARMLESS and not c.get("disabled")]
    return []
