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


def test_a_table_is_aligned_without_the_inline_style_that_pages_forbid(client, data_dir):
    (data_dir / "terms.md").write_text("| a | b |\n|:-:|--:|\n| 1 | 2 |\n")
    assert (
        '<td class="align-center">1</td>\n<td class="align-right">2</td>'
        in client.get("/terms").text
    )


def test_only_a_moderator_is_linked_to_the_admin(client, db, django_user_model):
    assert 'href="/admin/"' not in client.get("/").text
    client.force_login(django_user_model.objects.create_superuser("Maud", "a long enough phrase"))
    assert 'href="/admin/"' in client.get("/").text


def test_robots_are_kept_from_races_unless_the_operator_says_otherwise(client, data_dir):
    (robots := RobotFileParser()).parse(client.get("/robots.txt").text.splitlines())
    allowed = [robots.can_fetch("*", path) for path in ("/", "/learn", "/races/a", "/admin/")]
    assert allowed == [True, True, False, False]
    for path in ("/quick", "/challenge/a/b", "/challenges/a", "/contests/a", "/series/a"):
        assert not robots.can_fetch("*", path)
    (data_dir / "robots.txt").write_text("User-agent: *\nDisallow: /\n")
    assert client.get("/robots.txt").text.endswith("Disallow: /\n")
