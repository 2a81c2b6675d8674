from urllib.robotparser import RobotFileParser

import pytest


@pytest.fixture
def data_dir(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_page_appears_with_its_file(client, data_dir, encoding):
    assert (client.get("/terms").status_code, 'href="/terms"' in client.get("/").text) == (
        404,
        False,
    )
    text = "# Règles\r\n\r\nBe **kind**. <script>1</script> [x](javascript:alert(1))\r\n"
    (data_dir / "terms.md").write_text(text, encoding)
    page = client.get("/terms").text
    assert page.count("<h1>") == page.count("<h1>Règles</h1>") == 1
    assert "<strong>kind</strong>. &lt;script&gt;" in page
    assert 'href="javascript' not in page
    assert 'href="/terms"' in client.get("/").text


def test_robots_are_kept_from_races_unless_the_operator_says_otherwise(client, data_dir):
    (robots := RobotFileParser()).parse(client.get("/robots.txt").text.splitlines())
    allowed = [robots.can_fetch("*", path) for path in ("/", "/learn", "/races/a", "/admin/")]
    assert allowed == [True, True, False, False]
    (data_dir / "robots.txt").write_text("User-agent: *\nDisallow: /\n")
    assert client.get("/robots.txt").text.endswith("Disallow: /\n")
