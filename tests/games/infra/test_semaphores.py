import asyncio

from games.infra.semaphores import PrioritySemaphore


def test_turns_go_by_priority_and_then_arrival_and_none_is_lost_to_a_cancellation():
    slots, order = PrioritySemaphore(1), []

    async def take(name, priority):
        async with slots.slot(priority):
            await asyncio.sleep(0)
            order.append(name)

    async def scenario():
        priorities = {"first": 1, "event": 1, "cancelled": 0, "race": 0, "later race": 0}
        tasks = [asyncio.create_task(take(*each)) for each in priorities.items()]
        await asyncio.sleep(0)
        tasks[2].cancel()
        await asyncio.wait(tasks)
        await take("afterwards", 0)

    asyncio.run(scenario())
    assert order == ["first", "race", "later race", "event", "afterwards"]
