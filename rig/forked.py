"""`python -m rig.forked FOLDER serve` forks its Python children, so that they import their code only once.

It notes each child's command line in FOLDER, by process group.
"""

import gc
import os
import runpy
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn


class Fork:
    """As much of `subprocess.Popen` as `Child` uses."""

    def __init__(self, run: Callable[[], NoReturn]) -> None:
        self.pid = os.fork() or run()
        self._code: int | None = None

    def poll(self, options: int = os.WNOHANG) -> int | None:
        if self._code is None:
            ended, status = os.waitpid(self.pid, options)
            self._code = os.waitstatus_to_exitcode(status) if ended else None
        return self._code

    def wait(self) -> None:
        self.poll(0)

    def terminate(self) -> None:
        if self.poll() is None:
            os.kill(self.pid, signal.SIGTERM)


def main(folder: Path) -> None:
    gc.disable()  # Importing makes many objects and hardly any garbage.
    import workers.jobs  # noqa: F401
    from app import cli
    from app.platform.launch import child, service
    from domain import registry

    class ForkedChild(child.Child):
        def _spawn(self, group: int) -> Any:
            (folder / f"group-{group}").write_text(" ".join(self.command))
            # Nothing inherited may be collected: it would close a file whose number has been used again.
            gc.freeze()
            return Fork(lambda: self._run(group))

        def _run(self, group: int) -> NoReturn:
            try:
                os.setpgid(0, group)
                os.umask(0o077)
                # The folder's lock and the guards' pipes must close when the launcher ends.
                os.closerange(3, os.sysconf("SC_OPEN_MAX"))
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                signal.signal(signal.SIGHUP, signal.SIG_DFL)
                signal.signal(signal.SIGINT, signal.default_int_handler)
                os.environ.update(self.environment)
                sys.argv = list(self.command[self.command.index("-m") + 1 :])
                runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
            except SystemExit as end:
                os._exit(bool(end.code))
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)

    gc.freeze()
    gc.enable()
    registry.names()
    vars(service)["Child"] = ForkedChild
    cli.main(prog_name="turnbook")


if __name__ == "__main__":
    main(Path(sys.argv.pop(1)))
