"""A minimal Firefox driver that uses WebDriver BiDi directly, without geckodriver."""

import json
import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

from .needs import eventually, lacking

_SHIFT = "\ue008"
# Sends whatever Firefox would fetch for itself to a closed port on loopback.
_OFFLINE = {
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}
for _scheme in ("http", "ssl"):
    _OFFLINE |= {f"network.proxy.{_scheme}": "127.0.0.1", f"network.proxy.{_scheme}_port": 9}


@contextmanager
def firefox(profile):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    path = path or lacking("Firefox", "put it on PATH (apt-get install firefox-esr)")
    preferences = _OFFLINE | {"ui.prefersReducedMotion": 1}
    (profile / "user.js").write_text(
        "".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()
        )
    )
    log = profile / "log"
    with ExitStack() as stack:
        output = stack.enter_context(log.open("w"))
        command = [
            path,
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            "--remote-debugging-port=0",
        ]
        process = stack.enter_context(subprocess.Popen(command, stdout=output, stderr=output))
        stack.callback(process.terminate)
        address = eventually(lambda: re.search(r"listening on (ws://\S+)", log.read_text()), 90)[1]
        yield Tab(stack.enter_context(connect(f"{address}/session", max_size=None)))


class Tab:
    """A Firefox tab. `errors` collects the exceptions that its scripts throw."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        """Return the value of a JavaScript expression, or None while the page is navigating."""
        answer = self._call(
            "script.evaluate",
            may_fail=True,
            expression=f"JSON.stringify({expression})",
            target={"context": self._context},
            awaitPromise=False,
        )
        return json.loads(answer.get("result", {}).get("value", "null"))

    def wait_for_text(self, selector, text):
        shown = f"document.querySelector({json.dumps(selector)})?.innerText"
        eventually(lambda: text in (self.evaluate(shown) or ""), 60)

    def click(self, selector):
        self._point([self._move_to(selector), "pointerDown", "pointerUp"])

    def drag(self, source, target):
        end = self._move_to(target)
        self._point([self._move_to(source), "pointerDown", end, end, "pointerUp"])

    def type(self, text, shift=False):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        if shift:
            keys = [{"type": "keyDown", "value": _SHIFT}, *keys, {"type": "keyUp", "value": _SHIFT}]
        self._perform({"type": "key", "id": "keyboard", "actions": keys})

    def _move_to(self, selector):
        middle = f"""(box => box?.width && [box.x + box.width / 2, box.y + box.height / 2])(
            document.querySelector({json.dumps(selector)})?.getBoundingClientRect())"""
        x, y = eventually(lambda: self.evaluate(middle), 60)
        return {"type": "pointerMove", "x": round(x), "y": round(y)}

    def _point(self, steps):
        actions = [{"type": step, "button": 0} if isinstance(step, str) else step for step in steps]
        self._perform({"type": "pointer", "id": "mouse", "actions": actions})

    def _perform(self, source):
        self._call("input.performActions", context=self._context, actions=[source])

    def _call(self, method, may_fail=False, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(90))).get("id") != number:
            if message.get("params", {}).get("type") == "javascript":
                self.errors.append(message["params"]["text"])
        assert may_fail or message["type"] == "success", message
        return message.get("result", {})
