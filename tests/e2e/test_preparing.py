"""A suite that could not give fair grades stops the command before anyone is graded."""

import pytest
from support import DOUBLE, assignment, check_source, grader, refusal, scores, write

CASES = "cases: [{input: 1}]\n"
COIN = "import random\nprint('Toss', input())\nprint(random.choice('HT'))"


@pytest.mark.parametrize(
    "command", [("grade",), ("check", __file__), ("package", "student", "--out", "never.zip")]
)
def test_a_reference_that_tosses_a_coin_is_refused(tmp_path, command):
    message = refusal(tmp_path, CASES, COIN, command=command)
    assert [word for word in ("case-1", "line 2", "random_seed") if word not in message] == []


def test_a_reference_that_goes_through_a_set_is_refused_unless_order_is_free(tmp_path):
    reference = "for word in set(input().split()): print(word)"
    config = "cases: [{input: ash elm fir oak yew}]\n"
    assert "does not do the same twice" in refusal(tmp_path, config, reference)
    in_order = "for word in input().split(): print(word)"
    assert scores(tmp_path, config + "ignore: order", reference, mira=in_order) == {"mira": 100}


def test_what_is_not_judged_may_vary(tmp_path):
    config = CASES + "compare: pattern\nexpect: '[HT]'"
    assert scores(tmp_path, config, COIN, mira=COIN) == {"mira": 100}


def test_a_seed_makes_chance_fair(tmp_path):
    die = "import random\nprint([random.randint(1, 6) for _ in range({})])"
    programs = {"same": die.format(9), "other": die.format(9).replace("1, 6", "0, 5")}
    config = "random_seed: 7\ncases: [{}]"
    assert scores(tmp_path, config, die.format(9), **programs) == {"same": 100, "other": 0}


def test_a_verified_suite_is_remembered_until_it_changes(tmp_path):
    def is_verified_again():
        said = grader("-C", tmp_path, "check", tmp_path / "reference/main.py", "--verbose").stderr
        return "verifying" in said

    assignment(tmp_path, f"program: main.py\ncases: [{{input: 1, name: {tmp_path.parent.name}}}]")
    assert [is_verified_again(), is_verified_again()] == [True, False]
    write(tmp_path, {"reference/main.py": DOUBLE + "print()"})
    assert is_verified_again()


@pytest.mark.parametrize(
    ("config", "reference"),
    [
        (CASES, "def double(n): return 2 * n"),
        (CASES + "compare: anything", DOUBLE),
        (CASES + "compare: pattern\nexpect: '\\d*'", DOUBLE),
        (CASES, "while True: input('More: ')"),
    ],
)
def test_a_suite_that_a_silent_program_passes_is_refused(tmp_path, config, reference):
    assert "prints nothing" in refusal(tmp_path, config, reference)


@pytest.mark.parametrize("name", ["b.out", "b.expected", "input2.txt", "test-b.py", "b.in.txt"])
def test_a_file_that_looks_like_a_case_is_not_passed_over(tmp_path, name):
    assert name in refusal(tmp_path, CASES, files={f"testcases/{name}": "1"})


def test_typed_lines_may_come_from_a_stdin_file(tmp_path):
    files = {"testcases/a.in": "1", "testcases/b.stdin": "a.in\n", "testcases/b.out": "1\n"}
    reference = "print(open(input()).read())"
    config = "input: file\ncases: [{input: 5}]"
    assert scores(tmp_path, config, reference, files, one="input(); print(1)") == {"one": 50}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "words"),
    [
        (CASES + "replies: [{type: END, compare: anything}]", "replies[1].type"),
        (CASES + "replies: [{compare: content}, {when: END}]", "replies[2]: this is never used"),
        ("cases: [{steps: [{type: 1, when: a}]}]", "steps[1].when"),
        (CASES + "compare: exact\ntolerance: 0.1", "line 4: tolerance"),
        (CASES + "other_numbers: 0", "other_numbers"),
        ("cases: [{input: 1, compare: message, expect: hi}]", "cases[1].expect"),
        ("cases: [{input: 1, returns: 2}]", "without `call`"),
        (CASES + "rules: [{ban_imports: [Heapq], penalty: 5}]", "Did you mean `heapq`"),
        (CASES + "rules: [{ban_calls: [Sorted], penalty: 5}]", "Did you mean `sorted`"),
        (CASES + "rules: [{ban_calls: [.Sort], penalty: 5}]", "Did you mean `.sort`"),
        (CASES + "judge: reference/main.py", "compare: judge"),
        (CASES + "writes: [out.txt]", "never writes out.txt"),
        ("cases: [{call: 'f(1'}]", "cases[1].call"),
        ("cases: [{call: f(), returns: yes}]", "cases[1].returns"),
        ("cases: [{driver: nowhere.py}]", "cases[1].driver"),
        ("cases: [{files: {../a: b}}]", "cases[1].files"),
        (CASES + "files: ['*.csv']", "line 3: files"),
        (CASES + "packages: [no-such-thing]", "no-such-thing"),
    ],
)
def test_a_key_that_could_not_work_is_refused(tmp_path, config, words):
    message = refusal(tmp_path, config)
    assert ("config.yaml" in message, words in message) == (True, True), message


def test_a_file_that_nobody_checks_has_to_be_meant(tmp_path):
    reference = "open('log.txt', 'w').write('hi')\n" + DOUBLE
    assert "log.txt" in refusal(tmp_path, CASES, reference)
    assert scores(tmp_path, CASES + "writes: []", reference) == {"mira": 100}
    assert scores(tmp_path, CASES + "writes: [log.txt]", reference) == {"mira": 0}


def test_a_folder_keeps_its_name_and_the_message_says_so(tmp_path):
    reference = "print(open('data/rate.txt').read(), open('a.txt').read())"
    files = {"data/rate.txt": "7", "a.txt": "8"}
    config = "cases: [{}]\nfiles: ['*.txt', %s]"
    assert "`files: [data]`" in refusal(tmp_path, config % "data/rate.txt", reference, files)
    assert scores(tmp_path, config % "data", reference, mira=reference) == {"mira": 100}


def test_a_change_to_data_that_the_judge_reads_takes_effect(tmp_path):
    judge = """
        from pathlib import Path
        from grader.hooks import Judgement
        def judge(answer):
            words = (Path(__file__).parent.parent / "lists/right.txt").read_text().split()
            return Judgement(answer.replies[-1].strip() in words)
        """
    config = CASES + "compare: judge\njudge: hooks/judge.py\npresentation: strict"
    for words, score in (("2", 0), ("2 two", 100)):
        files = {"hooks/judge.py": judge, "lists/right.txt": words}
        assert scores(tmp_path, config, DOUBLE, files, a="input(); print('two')") == {"a": score}


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import big, bigger"} | dict.fromkeys(["big.py", "bigger.py"], "x=0\n" * 60000),
        {"main.py": "# coding: punycode\nx=1\n-" + "a" * 500_000},
    ],
    ids=["long", "odd encoding"],
)
def test_source_that_is_too_costly_to_read_is_held_for_a_person(tmp_path, files):
    write(assignment(tmp_path) / "try", files)
    assert check_source(tmp_path, files["main.py"], status=2)["status"] == "error"


def test_a_reference_may_depend_on_the_day_but_not_on_the_hour(tmp_path):
    greeting = "from datetime import datetime\nprint('am' if datetime.now().hour < 12 else 'pm')"
    assert "time of day" in refusal(tmp_path, "cases: [{}]", greeting)
    year = "import time, datetime\nprint(time.strftime('%Y'), datetime.datetime.now().year)"
    assert scores(tmp_path, "cases: [{}]", year, mira=year) == {"mira": 100}


def test_a_copy_whose_judge_has_other_data_is_verified_anew(tmp_path):
    judge = """
        from pathlib import Path
        from grader.hooks import Judgement
        def judge(answer):
            words = Path(__file__).with_name("right.txt").read_text().split()
            return Judgement(answer.replies[-1].strip() in words)
        """
    config = CASES + "compare: judge\njudge: hooks/judge.py\npresentation: strict"
    first, copy = tmp_path / "first", tmp_path / "copy"
    files = {"hooks/judge.py": judge, "hooks/right.txt": "2"}
    assert scores(first, config, DOUBLE, files, a=DOUBLE) == {"a": 100}
    files["hooks/right.txt"] = "two"
    assert "does not earn full marks" in refusal(copy, config, DOUBLE, files)
