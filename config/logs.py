"""The JSON log formatter, and a filter for Django's request log."""

import logging
import re
from datetime import UTC, datetime

import orjson

from games import clock

# Nothing logs a secret on purpose, but a database's error may quote a row or a statement.
_SECRETS = re.compile(r"dr_[\w-]{43}|[0-9a-f]{64}")


class JsonFormatter(logging.Formatter):
    """A formatter that writes each record as one line of JSON, with secrets hidden.

    To add fields to a line, log with `extra={"fields": {...}}`.
    """

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": clock.timestamp(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage().encode(errors="replace").decode(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            trace = self.formatException(record.exc_info)
            line["exception"] = trace.encode(errors="replace").decode()
        return _SECRETS.sub("[hidden]", orjson.dumps(line, default=str).decode())


class NoRefusals(logging.Filter):
    """A filter that passes only records with a traceback.

    Django logs every 5xx response, even a deliberate 503, and a flood of those would fill the disk.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        return bool(record.exc_info)
