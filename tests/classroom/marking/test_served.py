"""`bayeslings mark` itself, over HTTP and in a browser."""

import re
import shutil
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def fetch(address, data=None, headers=None):
    try:
        with build_opener(ProxyHandler({})).open(Request(address, data, headers or {})) as response:
            return response.status, response.url, response.read().decode()
    except HTTPError as error:
        return error.code, address, error.read().decode()


def test_the_desk_needs_its_token_and_a_mark_survives_a_kill(instructor, graded, served):
    graded({"a": "One."})
    process, address = served()
    listening = [one.laddr.ip for one in psutil.Process(process.pid).net_connections() if one.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    _, card, _ = fetch(f"{address}questions/WRITTEN_LOAD")
    token = urlsplit(address).path
    for wrong in ("/", "/guess/", token[:-2] + "/"):
        assert fetch(address.replace(token, wrong))[0] == 403
        assert fetch(card.replace(token, wrong), b"tick=idle")[0] == 403
    assert fetch(address, headers={"Host": "elsewhere.invalid"})[0] == 400
    assert not (instructor.out / "marks").exists()

    assert fetch(card, b"tick=bursts")[0] == 200
    process.kill()
    [log] = (instructor.out / "marks").iterdir()
    log.write_bytes(log.read_bytes() + b'{"kind":"mark","format":1,"id":"cut sh')
    process, address = served()
    assert re.search(r"Last marked by ta, \d", fetch(f"{address}questions/WRITTEN_LOAD")[2])
    process.terminate()
    assert process.wait() == 0 and instructor.scores() == {"a": "18"}


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_class_is_marked_by_keyboard_and_its_pages_work_in_a_browser(instructor, graded, served, work):
    playwright = pytest.importorskip("playwright.sync_api")
    wide = "$$" + "x + " * 80 + "1$$ " + "y" * 200
    graded({"a": "", "b": "", "c": "One.", "d": "Two.", "e": (work.mistaken, wide)})
    process, address = served()
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=CHROMIUM).new_page()
        complaints = []
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(address)
        # All typed ahead: two keys a pile, an undo, and a comment with keys in it that is never entered.
        page.keyboard.type(" 0 1 2u1 1cu 0")
        page.wait_for_selector("body[aria-busy=false]")
        page.keyboard.press("Enter")
        page.keyboard.type("p99\n")  # refused, and given up with Escape
        playwright.expect(page.locator("#alert")).to_contain_text("not a number from 0 to 10")
        page.keyboard.press("Escape")
        assert "400" in complaints.pop()
        page.click("text=Next to mark")
        playwright.expect(page.locator(".tiles")).to_contain_text("5 of 5")
        page.goto("about:blank")
        process.terminate()
        assert process.wait() == 0
        assert instructor.scores() == {"a": "10", "b": "10", "c": "20", "d": "20", "e": "15"}
        assert sum("<p>u 0</p>" in instructor.page(student) for student in "abcde") == 1

        page.goto((instructor.out / "index.html").as_uri())
        for _ in range(2):
            page.click("#roll >> text=Grade")
        assert page.locator("#roll tbody td:nth-child(3)").all_inner_texts() == ["20", "20", "15", "10", "10"]
        page.fill("#search", "B")
        assert page.locator("#roll tbody tr:visible").count() == 1

        page.set_viewport_size({"width": 360, "height": 640})
        page.goto((instructor.out / "feedback" / "e.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert not complaints
