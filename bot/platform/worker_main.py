"""The worker process's main loop: read a job, run it, write the answer."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress


def main() -> None:
    # Signals often reach the whole process group, and the bot still needs us while it drains.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with (
        suppress(EOFError, BrokenPipeError),
        os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answers,
    ):
        while True:
            job, args = pickle.load(sys.stdin.buffer)
            try:
                answer = job(*args)
            except Exception as error:
                error.add_note(f"In the worker:\n{traceback.format_exc()}")
                answer = error
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    main()
