"""`lecturekit quiz`, with each export read back as an LMS would read it."""

import base64
import html
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest
from real_book import BOOK, write_excerpt
from sample_book import ROOT

from lecturekit._authoring.questions import choosing, draws, loading, papers
from lecturekit._authoring.questions.quiz import seed_for
from lecturekit.cli import main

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
WRITTEN = """
from lecturekit.questions import Written

@question("Summary", level=2)
def why(rng):
    return Written("Why?", solution="Because.", scheme={"Says so.": 2})
"""
IN_PARTS = r"""
from lecturekit.questions import Choice, Number, Parts, lecture, table

@lecture("01_probability/01_random_data")("Summary", level=1)
def two_steps(rng):
    n = rng.integers(1000, 9000)
    return Parts(f"Take {n}." + table("ab", [[13, 10]]), [
        Number("Its double?", answer=2 * n, solution="Add.", digits=0),
        Choice("Where is it?", right=r"$\{x < \frac{1}{2}\}$", wrong={"No. #2": "About ~3."}, solution="So."),
    ])
"""


def quiz(path, format, *options, seed="secret"):
    return main(["quiz", str(path), "--format", format, "--seed", seed, *map(str, options)])


@pytest.fixture(autouse=True)
def _in_a_short_book(short_book, monkeypatch):
    monkeypatch.chdir(short_book)


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/week_1.py").write_text(MINE)
    return tmp_path / "mine"


def families(format, name, chapters, count):
    seed = seed_for("secret", format, name, chapters)
    drawn = choosing.samples(choosing.Scope(chapters).questions(BOOK, BANK))
    return [papers.variants(question, seed, count) for question in drawn if not drawn[question].is_written]


def items(name, chapters, count):
    """What a Canvas quiz should hold: for each group, its items."""
    return [
        [one.items[place] for one in (variants[:1] if variants[0].opening else variants)]
        for variants in families("canvas", name, chapters, count)
        for place in range(len(variants[0].items))
    ]


def gaps(text):
    """The marks, kind and answers of each gap of a cloze question. Only } ends a gap, and ~ an answer."""

    def decoded(words):
        return html.unescape(words).replace(r"\}", "}").replace(r"\#", "#")

    return [
        (int(marks), kind, [list(map(decoded, re.split(r"(?<!&)#", one))) for one in answers.split("~")])
        for marks, kind, answers in re.findall(r"\{(\d+):([A-Z_]+):([^}]*)\}", text)
    ]


def test_moodle_gets_a_category_of_variants_for_each_question(tmp_path):
    assert quiz(tmp_path / "week.xml", "moodle", "--chapters", 2, "--variants", 2) == 0
    found = []
    for question in ElementTree.parse(tmp_path / "week.xml").getroot():
        found.append([]) if question.get("type") == "category" else found[-1].append(question)
    expected = families("moodle", "week", [2], 2)
    assert [len(family) for family in found] == [len(family) for family in expected]
    seen = Counter()
    for question, drawn in zip(sum(found, []), sum(expected, []), strict=True):  # noqa: RUF017
        text = question.findtext("questiontext/text")
        assert "$" not in text
        for cell in re.findall(r"<t[dh]\b[^>]*>", text):
            seen["table"] += 1
            assert "padding" in cell
        for file in question.findall("questiontext/file"):
            seen["picture"] += 1
            assert base64.b64decode(file.text).startswith(b"\x89PNG")
            assert f"@@PLUGINFILE@@/{file.get('name')}" in text
        if drawn.opening:
            seen["parts"] += 1
            for (marks, _, answers), item in zip(gaps(text), drawn.items, strict=True):
                assert (marks, len(answers)) == (item.marks, 1 + len(item.mistakes))
                assert item.options or answers[0][0].startswith(f"={item.key}:")
            continue
        (right,), (item,) = question.findall("answer[@fraction='100']"), drawn.items
        assert len(question.findall("answer")) == 1 + len(item.mistakes)
        assert all(wrong.findtext("feedback/text") for wrong in question.findall("answer[@fraction='0']"))
        assert item.options or right.findtext("text") == item.key
    assert set(seen) == {"table", "picture", "parts"}


def test_a_gap_s_options_keep_their_braces_and_signs(tmp_path, mine):
    (mine / "week_1.py").write_text(IN_PARTS)
    assert quiz(tmp_path / "q.xml", "moodle", "--questions", mine, "--private-only") == 0
    text = ElementTree.parse(tmp_path / "q.xml").findtext("question[@type='cloze']/questiontext/text")
    _, (_, kind, answers) = gaps(text)
    assert kind == "MULTICHOICE_VS"
    assert sorted(answers) == [
        ["%0%No. #2", "About ~3."],
        [r'=<span class="math inline">\(\{x &lt; \frac{1}{2}\}\)</span>'],
    ]


def test_canvas_keeps_parts_on_one_draw_and_hides_the_solutions(tmp_path, mine):
    (mine / "week_1.py").write_text(IN_PARTS)
    assert quiz(tmp_path / "q.zip", "canvas", "--questions", mine, "--private-only") == 0
    first, second = (
        [item.findtext(".//{*}mattext") for item in group.findall("{*}item")]
        for group in canvas_groups(tmp_path / "q.zip")[0]
    )
    assert len(first) == len(second) == 1
    assert re.search(r"Take \d+", first[0])[0] in second[0]
    assert "Its double?" in second[0]
    assert '<td><span style="padding:0 0.6em">13</span></td>' in first[0]
    with zipfile.ZipFile(tmp_path / "q.zip") as archive:
        (name,) = [name for name in archive.namelist() if name.endswith("assessment_meta.xml")]
        settings = ElementTree.fromstring(archive.read(name))
    assert settings.findtext("{*}show_correct_answers") == "false"
    assert settings.findtext("{*}hide_results") == "always"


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
    texts = " ".join(text.text or "" for group in groups for text in group.iterfind(".//{*}mattext"))
    assert "{width" not in texts
    assert re.search(r'<img [^>]*style="width:\d+px', texts)
    for group, family in zip(groups, items("week", [2], 2), strict=True):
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
    assert quiz(tmp_path / "all", format, "--variants", 2, "--book", ROOT) == 0
    if format == "canvas":
        assert len(canvas_groups(tmp_path / "all.zip")[0]) == len(items("all", [], 1))


def test_a_seed_decides_the_questions(tmp_path, mine):
    written = []
    for seed in ("a", "a", "b"):
        assert (
            quiz(tmp_path / "q.xml", "moodle", "--questions", mine, "--private-only", "--force", seed=seed)
            == 0
        )
        written.append((tmp_path / "q.xml").read_bytes())
    assert written[0] == written[1] != written[2]
    assert quiz(tmp_path / "q.zip", "canvas", "--questions", mine, "--private-only") == 0
    assert len(canvas_groups(tmp_path / "q.zip")[0]) == 2


def test_one_seed_gives_unrelated_draws_for_different_quizzes(tmp_path, mine):
    (mine / "week_1.py").write_text(MINE.replace("(1000", "(10**8").replace("9000", "10**9"))
    asked = []
    for name, *options in [["a"], ["b"], ["a", "--chapters", 1], ["a", "--lectures", 1.1]]:
        assert (
            quiz(tmp_path / name, "moodle", "--questions", mine, "--private-only", "--force", *options) == 0
        )
        asked += re.findall(r"Twice \d+", (tmp_path / f"{name}.xml").read_text(encoding="utf-8"))
    assert len(set(asked)) == len(asked) == 4 * 5


def test_a_week_of_the_schedule_stands_for_its_lectures(tmp_path, capsys):
    write_excerpt(tmp_path, "01_probability/01", "02_")
    (tmp_path / "term.yml").write_text("""
        timezone: Europe/London
        meetings:
          - {when: 2027-01-11, lectures: [random_data]}
          - {when: 2027-01-25, lectures: [bayes_risk_and_doubt]}
          - {when: 2027-01-28, lectures: [learned_classifiers]}
    """)
    written = []
    for options in (["--week", 2], ["--lectures", 2.3, "bayes_risk_and_doubt"]):
        assert (
            quiz(tmp_path / "q.xml", "moodle", "--book", tmp_path, "--variants", 1, "--force", *options) == 0
        )
        written.append((tmp_path / "q.xml").read_bytes())
    assert written[0] == written[1]
    found = ElementTree.fromstring(written[0])
    assert {name.text[:3] for name in found.iterfind("question/name/text")} == {"2.2", "2.3"}
    assert len({path.text for path in found.iterfind("question/category/text")}) == 1
    assert quiz(tmp_path / "late.xml", "moodle", "--book", tmp_path, "--week", 3) == 1
    assert "The weeks with one are: 1, 2." in capsys.readouterr().err


def test_moodle_s_questions_have_ids_and_written_ones_are_left_out_with_notice(tmp_path, mine, capsys):
    (mine / "week_1.py").write_text(MINE + WRITTEN)
    assert quiz(tmp_path / "q.xml", "moodle", "--questions", mine, "--private-only", "--variants", 2) == 0
    found = ElementTree.parse(tmp_path / "q.xml").iterfind("question[name]")
    assert [(question.findtext("idnumber"), question.findtext("tags/tag/text")) for question in found] == [
        (f"01_random_data.{name}.{n}", f"variant {n}") for name in ("double", "nothing") for n in (1, 2)
    ]
    assert "written parts: 1.1 why." in capsys.readouterr().out


@pytest.mark.parametrize(("format", "taken"), [("moodle", "exam.xml"), ("pdf", "exam-key.pdf")])
def test_no_file_is_replaced_without_force(tmp_path, capsys, format, taken):
    (tmp_path / taken).write_text("printed")
    assert quiz(tmp_path / "exam", format) == 1
    assert "--force" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["printed"]


def test_a_quiz_avoids_the_numbers_on_the_site_even_with_its_seed():
    for question in choosing.Scope([2]).questions(BOOK, BANK):
        public = {drawn.identity for drawn in draws.on_the_site(question)}
        if len(public) == draws.ON_THE_SITE and not draws.draw(question, "").items[0].options:
            assert public.isdisjoint(
                drawn.identity for drawn in papers.variants(question, draws.SITE_SEED, 3)
            )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["moodle", "--chapters", 12], "There is no chapter 12"),
        (["moodle", "--lectures", 2.9], "no lecture called “2.9”"),
        (["moodle", "--week", 1], "needs the dates in term.yml"),
        (["moodle", "--variants", 0], "--variants must be"),
        (["pdf", "--chapters", 1, "--minutes", 300], "fill only"),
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
    assert quiz(tmp_path / "q.xml", "moodle", "--questions", mine, "--private-only", "--force") == 1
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
    assert main(["check", "--questions", str(mine)]) == 1
    assert cause in capsys.readouterr().err


def test_the_bank_covers_the_book_mostly_with_fresh_numbers():
    assert len(BANK) >= 150
    assert {question.lecture for question in BANK} == {entry.key for entry in BOOK.lectures}
    assert sum(len(draws.different(question, "test", 4)) == 4 for question in BANK) >= 2 / 3 * len(BANK)


def test_neither_position_nor_length_tells_which_option_is_right():
    drawn = (draws.draw(question, "test", index) for question in BANK for index in range(6))
    choices = [item for one in drawn for item in one.items if len(item.options) == 4]
    places = Counter(item.key[0] for item in choices)
    ranks = Counter(
        sorted((option for option, _ in item.options), key=len).index(item.asked.right) for item in choices
    )
    # Chance is a quarter.
    assert max(places.values()) < 0.33 * len(choices)
    assert max(ranks.values()) < 0.38 * len(choices)
