from tests.support.clients import Client, running_race
from tests.support.needs import eventually


def test_analyses_wait_for_a_task_worker_and_its_news_reaches_the_player(own_server):
    server = own_server(env={"DUCHESS_TASK_QUEUE": "on"}).start()
    ann = Client.guest(server.url)
    race_id = running_race(ann)
    ann.play(race_id, ["r1-f", "stop"])
    path = f"/races/{race_id}/analysis"
    assert [ann.send("GET", path).status_code for _ in range(3)] == [202] * 3

    queue = "print(*DBTaskResult.objects.values_list('status', flat=True))"
    eventually(lambda: server.manage("shell", "-v", "0", "-c", queue).stdout == "READY\n", 60)
    assert ann.send("GET", path).status_code == 202

    with ann.events(f"analysis:{race_id}") as events:
        worker = server.launch_task_worker()
        events.until("analysis", timeout=120, status="ready")
    assert ann.get(path)["players"][0]["user"] == ann.user
    worker.terminate()
    assert worker.wait(60) == 0
    assert "Traceback" not in server.log
