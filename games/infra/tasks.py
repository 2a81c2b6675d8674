from . import bulletins, scheduler
from .bus import get_bus
from .limits import moves, sockets


async def run_bus() -> None:
    await get_bus().run()


scheduler.keep_running(run_bus)
scheduler.every(60, bulletins.discard_old)
scheduler.every(60, moves.evict_idle_buckets)
scheduler.every(sockets.LEASE_S / 3, sockets.renew_leases)
