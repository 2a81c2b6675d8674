import asyncio

from games.infra.bus.local import LocalLayer


def test_the_local_layer_serves_ordinary_consumers_and_drops_nothing():
    async def exchange():
        layer = LocalLayer()
        channel = await layer.new_channel()
        await layer.group_add("race", channel)
        for number in range(500):
            await layer.group_send("race", {"number": number})
        await layer.group_discard("race", channel)
        await layer.group_send("race", {"number": -1})
        assert (layer.groups, layer.queues[channel].qsize()) == ({}, 500)
        return [(await layer.receive(channel))["number"] for _ in range(500)]

    assert asyncio.run(exchange()) == list(range(500))
