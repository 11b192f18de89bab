"""`lecturekit quiz`, with each export read back as an LMS would read it."""

import base64
import re
import subprocess
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest
from sample_book import ROOT

from lecturekit._authoring.edition import Edition
from lecturekit._authoring.questions import draws, loading, papers
from lecturekit.cli import main

BOOK = Edition(ROOT)
BANK = loading.public(BOOK)
MINE = """
from lecturekit.questions import Choice, Number, lecture

question = lecture("01_probability/01_random_data")

@question("Mean and variance", level=1)
def double(rng):
    n = rng.integers(1000, 9000)
    return Number(f"Twice {n} <b> & $$x<y$$", answer=2 * n, solution="Add.", digits=0, mistakes={"Once.": n})

@question("Mean and variance", level=1)
def nothing(rng):
    return Number(f"Take {rng.integers(1000)} from itself.", answer=0.002, solution="Nearly.")
"""


def quiz(path, format, *options, seed="secret"):
    return main(
        ["quiz", str(path), "--format", format, "--seed", seed, "--book", str(ROOT), *map(str, options)]
    )


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/week_1.py").write_text(MINE)
    return tmp_path / "mine"


def items(chapters, count):
    """What a quiz should hold: for each family of variants, its items."""
    drawn = [
        papers.variants(question, "secret", count) for question in papers.in_chapters(BOOK, BANK, chapters)
    ]
    return [
        [one.items[place] for one in variants]
        for variants in drawn
        for place in range(len(variants[0].items))
    ]


def test_moodle_gets_a_category_of_variants_for_each_question(tmp_path):
    assert quiz(tmp_path / "week.xml", "moodle", "--chapters", 2, "--variants", 2) == 0
    families = []
    for question in ElementTree.parse(tmp_path / "week.xml").getroot():
        families.append([]) if question.get("type") == "category" else families[-1].append(question)
    expected = items([2], 2)
    assert [len(family) for family in families] == [len(family) for family in expected]
    pictures = 0
    for question, item in zip(sum(families, []), sum(expected, []), strict=True):  # noqa: RUF017
        (right,) = question.findall("answer[@fraction='100']")
        assert len(question.findall("answer")) == 1 + len(item.mistakes)
        assert all(wrong.findtext("feedback/text") for wrong in question.findall("answer[@fraction='0']"))
        assert "$" not in question.findtext("questiontext/text")
        if not item.options:
            assert abs(float(right.findtext("text")) - float(item.key)) <= float(right.findtext("tolerance"))
        for file in question.findall("questiontext/file"):
            pictures += 1
            assert base64.b64decode(file.text).startswith(b"\x89PNG")
            assert f"@@PLUGINFILE@@/{file.get('name')}" in question.findtext("questiontext/text")
    assert pictures


def canvas_groups(path):
    with zipfile.ZipFile(path) as archive:
        (name,) = [name for name in archive.namelist() if re.fullmatch(r"(\w+)/\1\.xml", name)]
        return ElementTree.fromstring(archive.read(name)).findall(
            ".//{*}section/{*}section"
        ), archive.namelist()


def test_canvas_draws_one_variant_from_each_group(tmp_path):
    assert quiz(tmp_path / "week.zip", "canvas", "--chapters", 2, "--variants", 2) == 0
    groups, names = canvas_groups(tmp_path / "week.zip")
    assert any(name.endswith(".png") for name in names)
    for group, family in zip(groups, items([2], 2), strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        question, item = group.find("{*}item"), family[0]
        (scoring,) = [
            test for test in question.iterfind(".//{*}respcondition") if test.findtext("{*}setvar") == "100"
        ]
        if item.options:
            labels = [label.get("ident") for label in question.iterfind(".//{*}response_label")]
            assert item.options[labels.index(scoring.findtext(".//{*}varequal"))][1] is None
        else:
            low, high = (float(scoring.findtext(f".//{{*}}{bound}")) for bound in ("vargte", "varlte"))
            assert low <= float(item.key) <= high
            assert not any(low <= float(value) <= high for value, _ in item.mistakes)


def test_canvas_accepts_a_key_with_more_decimals_than_it_keeps(tmp_path, mine):
    (mine / "week_1.py").write_text(MINE.replace("answer=0.002", "answer=0.00122, digits=5"))
    assert quiz(tmp_path / "q.zip", "canvas", "--questions", mine, "--private-only") == 0
    group = canvas_groups(tmp_path / "q.zip")[0][1]
    assert float(group.findtext(".//{*}vargte")) <= 0.00122 <= float(group.findtext(".//{*}varlte"))


@pytest.mark.slow
@pytest.mark.parametrize("format", ["canvas", "moodle"])
def test_the_whole_bank_can_be_exported(tmp_path, format):
    assert quiz(tmp_path / "all", format, "--variants", 2) == 0
    if format == "canvas":
        assert len(canvas_groups(tmp_path / "all")[0]) == len(items(None, 1))


def test_a_seed_decides_the_questions(tmp_path, mine):
    written = []
    for seed in ("a", "a", "b"):
        assert quiz(tmp_path / "q.xml", "moodle", "--questions", mine, "--private-only", seed=seed) == 0
        written.append((tmp_path / "q.xml").read_bytes())
    assert written[0] == written[1] != written[2]
    assert quiz(tmp_path / "q.zip", "canvas", "--questions", mine, "--private-only") == 0
    assert len(canvas_groups(tmp_path / "q.zip")[0]) == 2


def test_a_quiz_avoids_the_numbers_on_the_site_even_with_its_seed():
    for question in papers.in_chapters(BOOK, BANK, [2]):
        public = {drawn.identity for drawn in draws.on_the_site(question)}
        if len(public) == draws.ON_THE_SITE and not draws.draw(question, "").items[0].options:
            assert public.isdisjoint(
                drawn.identity for drawn in papers.variants(question, draws.SITE_SEED, 3)
            )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["moodle", "--chapters", 12], "There is no chapter 12"),
        (["moodle", "--variants", 0], "--variants must be"),
        (["pdf", "--chapters", 9, "--minutes", 300], "fill only"),
        (["moodle", "--private-only"], "no questions"),
        (["moodle", "--questions", "nowhere"], "not a folder"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(tmp_path, capsys, options, cause):
    assert quiz(tmp_path / "out", *options) == 1
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("answer=2 * n", "answer=2 * m", "01_random_data.double failed: NameError"),
        ('{"Once.": n}', '{"Once.": 2 * n}', "no usable draw"),
        ('{"Once.": n}', '{"": n}', "an explanation for each mistake"),
        ('Number(f"Take', 'Choice("?", right="A", wrong={"B": ""}, solution="So.") #', "for each wrong one"),
        ('Number(f"Take', 'Choice("?", right="A", wrong={}, solution="So.") #', "two to eight options"),
        ("def double", "def double def", "week_1.py cannot be loaded: SyntaxError"),
        ("01_random_data", "09_typo", "does not exist"),
    ],
)
def test_a_faulty_private_question_is_named_and_the_old_file_kept(tmp_path, mine, capsys, old, new, cause):
    (mine / "week_1.py").write_text(MINE.replace(old, new))
    (tmp_path / "q.xml").write_text("last week's")
    assert quiz(tmp_path / "q.xml", "moodle", "--questions", mine, "--private-only") == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / "q.xml").read_text() == "last week's"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Mean and variance"', '"Means"', "no section “Means”"),
        ("Twice {n}", "Twice {0.1 + 0.2}", "rounding noise"),
        ("$$x<y$$", "$x<y", "do not pair up"),
        ("Add.", "$\\frac12$", "raw string"),
        ("rng.integers(1000, 9000)", "__import__('random').randint(1, 10**8)", "same seed gives different"),
        (
            'Number(f"Take',
            'Choice("?", right="The carefully qualified one", wrong={"No": "No."}, solution="So.") #',
            "much the longest",
        ),
    ],
)
def test_check_finds_faults_in_private_questions(mine, capsys, old, new, cause):
    (mine / "week_1.py").write_text(MINE.replace(old, new))
    assert main(["check", str(ROOT), "--questions", str(mine)]) == 1
    assert cause in capsys.readouterr().err


def test_the_bank_covers_the_book_mostly_with_fresh_numbers():
    assert len(BANK) >= 150
    assert {question.lecture for question in BANK} == {entry.key for entry in BOOK.entries.values()}
    assert sum(len(draws.different(question, "test", 4)) == 4 for question in BANK) >= 2 / 3 * len(BANK)


def test_neither_position_nor_length_tells_which_option_is_right():
    drawn = (draws.draw(question, "test", index) for question in BANK for index in range(6))
    choices = [item for one in drawn for item in one.items if len(item.options) == 4]
    places = Counter(item.key[1] for item in choices)
    ranks = Counter(
        sorted((option for option, _ in item.options), key=len).index(item.asked.right) for item in choices
    )
    # Chance is a quarter.
    assert max(places.values()) < 0.33 * len(choices)
    assert max(ranks.values()) < 0.38 * len(choices)


def test_the_mock_exams_fill_their_time_and_share_no_question():
    first, second = (papers.mock_exam(BANK, number) for number in (1, 2))
    assert {drawn.question for drawn in first}.isdisjoint(drawn.question for drawn in second)
    for paper in (first, second):
        assert sum(drawn.marks for drawn in paper) == 80
        assert any(drawn.opening for drawn in paper)


@pytest.mark.slow
def test_exam_versions_differ_and_only_the_key_has_solutions(tmp_path, program):
    program("xelatex")
    assert quiz(tmp_path / "final.pdf", "pdf", "--minutes", 90) == 0
    read = [program("pdftotext"), "-layout"]
    a, b, key = (
        subprocess.check_output([*read, tmp_path / f"final-{name}.pdf", "-"], text=True)
        for name in ("A", "B", "key")
    )
    assert a.replace("Version A", "") != b.replace("Version B", "")
    for paper in (a, b):
        assert sum(map(int, re.findall(r"(?m)\[(\d)\]$", paper))) == 60
        assert "Part 2." in paper
        assert not re.search(r"Answer: *[\d(−-]", paper)
    assert key.count("Answer:") == 2 * len(re.findall(r"(?m)\[\d\]$", a))


@pytest.mark.slow
def test_every_question_can_be_typeset(program):
    from lecturekit._authoring.questions import exam

    program("xelatex")
    assert exam.export("100% & more_", 60, [[draws.draw(question, "test") for question in BANK]])[
        "key"
    ].startswith(b"%PDF")
