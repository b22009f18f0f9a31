import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Keeps Chromium from calling home.
ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
