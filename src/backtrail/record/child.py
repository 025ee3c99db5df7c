"""The process in which a Python program runs: python -m backtrail.record.child JOB [ARGS]"""

import json
import os
import signal
import sys
import threading
import time
import types
from pathlib import Path

from backtrail.record.recursion import Function
from backtrail.record.tape import Event
from backtrail.record.tracer import Tracer


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    events = os.open(job["events"], os.O_WRONLY | os.O_APPEND)

    def emit(event: Event) -> None:
        os.write(
            events, json.dumps(event, default=str).encode() + b"\n"
        )  # unbuffered: we may be killed

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.killpg(0, signal.SIGKILL)

    parent = os.getppid()
    if sys.platform != "win32":
        threading.Thread(target=end_with_parent, daemon=True).start()
    path, module = job["path"], types.ModuleType("__main__")
    module.__file__ = path
    sys.modules["__main__"], sys.argv = module, [path, *sys.argv[2:]]
    sys.path.insert(0, str(Path(path).parent))
    code = compile(job["source"], path, "exec", dont_inherit=True)
    tracer = Tracer(emit, path, [Function(*each) for each in job["functions"]])

    def run() -> None:
        # Programs that need a deep stack often start a thread for it.
        threading.settrace(tracer.on_call)
        threading.excepthook = lambda failure: tracer.report_error(failure.exc_value or Exception())
        exec(code, vars(module))
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()

    tracer.run(run)


if __name__ == "__main__":
    main()
