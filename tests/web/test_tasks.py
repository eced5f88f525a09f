from threading import Event

from seogo.web.tasks import Tasks


def test_a_long_job_tells_its_progress_lets_others_through_and_can_be_cancelled(client, monkeypatch):
    reached, released, ended = Event(), Event(), Event()

    def slow(job, text, flowing, progress):
        progress(0.5)
        reached.set()
        released.wait(30)
        try:
            progress(0.6)
        finally:
            ended.set()

    client.post("/api/punctuate", json={"text": "子曰"})  # the first call loads the model, with no progress
    monkeypatch.setattr("seogo.web.reviews.punctuation.Punctuation.__call__", slow)
    task = client.start("punctuation", "hanmun.txt")
    assert reached.wait(30)
    assert 0 < client.get("/api/tasks").json()[0]["progress"] < 1
    assert client.post("/api/hangul", json={"text": "音樂"}).json()["result"] == "음악"
    client.delete(f"/api/tasks/{task['id']}")
    released.set()
    assert ended.wait(30)
    assert client.finish(task)["state"] == "cancelled"
    assert client.get("/api/works").json() == client.get("/api/tasks").json() == []


def test_a_fault_ends_its_task_with_a_message():
    tasks, ran = Tasks(), Event()
    task = tasks.start("title", lambda progress: ran.set() or 1 / 0)
    assert ran.wait(30)
    tasks.close()
    assert task.state == "failed"
    assert "report" in task.error.english
