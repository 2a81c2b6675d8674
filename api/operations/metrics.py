"""The `/metrics` endpoint for Prometheus, which requires DUCHESS_METRICS_TOKEN."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import psutil
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest, multiprocess
from prometheus_client.core import CollectorRegistry, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from api.common.problems import problem_response
from games.errors import Unauthenticated
from games.infra.db_errors import OUTAGE_ERRORS
from games.invitations.access import open_to_strangers
from games.races.selectors import live_race_counts


class RaceCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        races = GaugeMetricFamily("duchess_races", "Live races, site-wide.", labels=["status"])
        try:
            for status, count in live_race_counts().items():
                races.add_metric([status], count)
        except OUTAGE_ERRORS:
            return  # still serve the other metrics during an outage
        yield races


@open_to_strangers
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    header = request.headers.get("Authorization", "")
    if not constant_time_compare(header, f"Bearer {settings.METRICS_TOKEN}"):
        return problem_response(Unauthenticated("Send the metrics token as a bearer token."))

    registry = CollectorRegistry()
    registry.register(RaceCollector())
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        _forget_dead_workers(Path(folder))
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_PLAIN_0_0_4)


def _forget_dead_workers(folder: Path) -> None:
    """Delete the Prometheus gauge files (socket counts) of workers that are no longer running."""
    for path in folder.glob("gauge_live*.db"):
        pid = int(re.findall(r"\d+", path.name)[-1])
        if not _is_running(pid):
            path.unlink(missing_ok=True)


def _is_running(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
