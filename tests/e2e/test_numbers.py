"""`compare: number`, on assignments of many shapes. A name that starts with ok must get 100."""

import pytest
from support import grade, refusal, scores, write

LIST = "x = [int(t) for t in input('Values: ').split()]\n"
TWO = "a, b = float(input('First: ')), float(input('Second: '))\n"
LOOP = "while (t := input({!r})) != 'stop':\n    {}\n"
ONE = "n = int(input('N: '))\n"
FILE = "x = list(map(int, open('a').read().split()))\n"
STRICT = "presentation: strict\ncompare: number\n"  # so that no slip is mended
TEXT = "w = input('Text: ')\n"
PRIMES = ONE + "ps = lambda a, b: [p for p in range(a, b) if all(p % d for d in range(2, p))]\n"
ROWS = ONE + "for y in range({}): print({})"
PADDED = "f'{y:3} {100 * 1.05 ** y:10.2f}'"
MENU = "while {} or input('Choice: ') != '4':\n    print('Result', {})"
ITEMS = "print('1. Half', '2. Third', '3. Fourth', '4. Quit', '5. Help', sep='\\n')"
CLASSES = {
    "a list with a member too many": (
        "[{input: 11}, {input: 23}]",
        PRIMES + "print(*ps(2, n))",
        {
            "ok_rows": PRIMES + "for p in ps(2, n): print(p, 'is prime')",
            "ok_remarks": PRIMES + "print('Below', n, ':', ps(2, n), 'count', len(ps(2, n)))",
            "from_one": PRIMES + "print(*ps(1, n))",
            "with_the_bound": PRIMES + "for p in ps(2, n + 1): print(p)",
        },
    ),
    "a table": (
        "[{input: 5}, {input: 12}]",
        ROWS.format("1, n + 1", PADDED),
        {
            "ok_bare": ROWS.format("1, n + 1", "100 * 1.05 ** y"),
            "ok_wider": ROWS.format("1, n + 1", "y, 5 * 1.05 ** (y - 1), 100 * 1.05 ** y"),
            "a_row_more": ROWS.format("1, n + 2", PADDED),
            "from_zero": ROWS.format("n + 1", PADDED),
        },
    ),
    "a menu that holds the answer": (
        "[{input: [1, 6, 1, 4, 4]}, {input: [1, 10, 4]}]",
        MENU.format(ITEMS, "int(input('N: ')) // 2"),
        {
            "ok_no_menu": MENU.format("None", "int(input()) // 2"),
            "only_the_menu": MENU.format(ITEMS, "input()[:0]"),
        },
    ),
    "a reference with one decimal": (
        "[{input: [1, 3]}, {input: [2, 7]}]",
        TWO + "print(f'{a / b:.1%}', round(b / 9, 1))",
        {
            "ok": TWO + "print(100 * a / b, 'percent', f'{b / 9:.3f}')",
            "a_little_off": TWO + "print(100 * a / b + 0.01, b / 9)",
        },
    ),
    "hours that are the same in every case": (
        "[{input: 3725}, {input: 3790}]",
        ONE + "print(f'{n // 3600}:{n // 60 % 60:02}:{n % 60:02}')",
        {
            "ok": ONE + "print(n, 's is', n // 3600, 'h', n // 60 % 60, 'min', n % 60, 's')",
            "no_hours": ONE + "print(f'{n // 60 % 60:02}:{n % 60:02}')",
        },
    ),
    "a count of words that is the same in every case": (
        "[{input: a bb c}, {input: dd eee ff}]",
        TEXT + "print('Words', len(w.split()))\nprint('Letters', len(w))",
        {
            "ok": TEXT + "print(len(w.split()), len(w))",
            "gaps": TEXT + "print(w.count(' '), len(w))",
        },
    ),
    "a count in a file": (
        "[{files: {a: '2 5 9'}}, {files: {a: '1 4 30'}}]",
        FILE + "print('n', len(x), 'low', min(x), 'high', max(x), 'sum', sum(x))",
        {
            "ok": FILE + "print(len(x), min(x), max(x), sum(x))",
            "no_count": FILE + "print(min(x), max(x), sum(x))",
            "swapped": FILE + "print(len(x), max(x), min(x), sum(x))",
        },
    ),
    "the larger of two": (
        "[{input: [9, 3]}, {input: [2, 8]}]",
        TWO + "print(max(a, b))",
        {
            "ok": TWO + "print(max(a, b), 'is larger than', min(a, b))",
            "backwards": TWO + "print(min(a, b), 'is larger than', max(a, b))",
        },
    ),
    "rows with fixed labels": (
        "[{input: 40}, {input: 73}]",
        ONE + "for p in 15, 18, 20: print(f'{p}% tip: {n * p / 100:.2f}')",
        {
            "ok": ONE + "print('low', n * 0.15, 'fair', n * 0.18, 'high', n * 0.2)",
            "tenfold": ONE + "for p in 15, 18, 20: print(f'{p}% tip: {n * p / 10:.2f}')",
        },
    ),
    "a few results on bare lines": (
        "[{input: [7, 2]}, {input: [9, 4]}]",
        TWO + "print(a + b, a - b, a * b, sep='\\n')",
        {
            "ok": TWO + "print(a, b, a + b, a - b, a * b)",
            "b_first": TWO + "print(a + b, b - a, a * b)",
        },
    ),
    "thousands of numbers": (
        "[{input: 5000}]",
        ONE + "print(*[y * y for y in range(n)])",
        {
            "ok": ROWS.format("n", "y * y"),
            "last_wrong": ROWS.format("n", "y * y + (y == n - 1)"),
        },
    ),
    "answers that are inputs": (
        "[{input: 6 11 1 8}, {input: 20 3 9 12}]",
        LIST + "print('low', min(x), 'high', max(x), 'sum', sum(x))",
        {
            "ok_bare": LIST + "print(min(x), max(x), sum(x))",
            "ok_echo": LIST + "print('Of', x, ':', min(x), 'to', max(x), 'total', sum(x))",
            "swapped": LIST + "print(max(x), min(x), sum(x))",
            "sum_only": LIST + "print(sum(x))",
            "echo_and_sum": LIST + "print(x, sum(x))",
        },
    ),
    "one case in which the order is chance": (
        "[{input: 2 5 9}]",
        LIST + "print('low', min(x), 'high', max(x), 'count', len(x), 'sum', sum(x))",
        {
            "ok": LIST + "print(min(x), max(x), len(x), sum(x))",
            "no_high": LIST + "print(min(x), len(x), sum(x))",
            "wrong_count": LIST + "print(min(x), max(x), len(x) + 1, sum(x))",
        },
    ),
    "a sort": (
        "[{input: 3 1 2}, {input: 9 7 8 4}]",
        LIST + "print('Sorted:', *sorted(x))",
        {
            "ok": LIST + "print(x, 'becomes', sorted(x))",
            "unsorted": LIST + "print(*x)",
            "reversed": LIST + "print(*sorted(x, reverse=True))",
        },
    ),
    "every reply": (
        "[{input: [3, 4, stop]}, {input: [10, 7, stop]}]",
        LOOP.format("N: ", "print(t, 'squared is', int(t) ** 2)") + "print('Bye')",
        {
            "ok": LOOP.format("1 to 99? ", "print(int(t) ** 2)"),
            "ok_at_the_end": "s = []\n" + LOOP.format("", "s.append(int(t) ** 2)") + "print(s)",
            "silent": LOOP.format("N: ", "pass") + "print('Bye')",
            "in_the_prompt": LOOP.format("9 16 100 49? ", "pass"),
        },
    ),
    "labels, counters and echoes": (
        "[{input: [3, 4.5]}, {input: [6, 7]}]",
        TWO + "for n in 1, 2: print(f'Room {n} of 2: {a} m gives {a * b * n} m2')",
        {
            "ok": TWO + "print(a * b, 'and', 2 * a * b, 'square metres')",
            "first_only": TWO + "print(f'Room 1 of 2: {a} m gives {a * b} m2')",
        },
    ),
    "an answer that equals an input by chance": (
        "[{input: [100, 15]}]",
        TWO + "print(f'Tip {a * b / 100:.2f}')",
        {
            "ok": TWO + "print(f'Tip {a * b / 100:.2f}, total {a + a * b / 100:.2f}')",
            "total_only": TWO + "print(a + a * b / 100)",
        },
    ),
    "ties": (
        "[{input: [3, 8]}, {input: [1, 8]}]",
        TWO + "print('%.2f' % (a / b))",
        {
            "ok_up": TWO + "print(int(a / b * 100 + 0.5) / 100)",
            "ok_down": TWO + "print(int(a / b * 100 + 0.4999) / 100)",
            "two_up": TWO + "print(round(a / b + 0.015001, 2))",
        },
    ),
    "small answers": (
        "[{input: [1, 50]}, {input: [1, 4e10]}]",
        TWO + "print(a / b)",
        {"ok": TWO + "print(f'{a / b:.3e}')", "floors": TWO + "print(a // b)"},
    ),
    "huge answers": (
        "[{input: 61}, {input: 200}]",
        "import math\nprint(math.factorial(int(input())) - 1)",
        {
            "ok": "import math\nprint(f'{math.factorial(int(input())) - 1:,}')",
            "one_more": "import math\nprint(math.factorial(int(input())))",
        },
    ),
    "commas in the reference": (
        "[{input: [100, 250]}, {input: [300, 410]}]",
        TWO + "print(int(a + b), int(a * 2), sep=',')",
        {"ok": TWO + "print(a + b, a * 2)", "swapped": TWO + "print(a * 2, a + b)"},
    ),
    "answers in words between the numbers": (
        "[{input: [4, -1, stop]}, {input: [0, 9, stop]}]",
        LOOP.format("N: ", "n = int(t); print('none' if n < 0 else 'all' if n == 0 else n * 3)"),
        {"ignores_signs": LOOP.format("N: ", "print(int(t) * 3)")},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSES)
def test_right_programs_pass_and_wrong_ones_fail(tmp_path, name):
    cases, reference, programs = CLASSES[name]
    found = scores(tmp_path, f"{STRICT}cases: {cases}", reference, **programs)
    assert found == {name: 100 if name.startswith("ok") else 0 for name in programs}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("outputs", "right", "wrong"),
    [
        (
            {"5 1 9 4": "Give 2 to 10: min 1 max 9 sum 19"},
            "min(x), max(x), sum(x)",
            "max(x), min(x), sum(x)",
        ),
        ({"3 4": "Sides: A 3 by 4 room has 12 m2"}, "x[0] * x[1]", "x, sum(x)"),
        (
            {"5 1 9 4": "Sorted: 1 4 5 9\nSum: 19", "7 2 8": "Sorted: 2 7 8\nSum: 17"},
            "sorted(x), sum(x)",
            "x, sum(x)",
        ),
        ({"5 1": "Count: 2\nSum: 6", "7 4": "Count: 2\nSum: 11"}, "len(x), sum(x)", "3, sum(x)"),
    ],
)
def test_answers_are_told_from_out_files_alone(tmp_path, outputs, right, wrong):
    files = {"config.yaml": "program: main.py\n" + STRICT}
    for number, (typed, printed) in enumerate(outputs.items()):
        files |= {f"testcases/{number}.in": typed, f"testcases/{number}.out": printed}
    for name, printed in {"right": right, "wrong": wrong}.items():
        files[f"submissions/{name}/main.py"] = f"{LIST}print({printed})"
    assert [result["score"] for result in grade(write(tmp_path, files)).values()] == [100, 0]


def test_an_answer_from_a_given_file_counts_though_it_never_changes(tmp_path):
    program = FILE + ONE + "print('Rows', {})\nprint('Above', sum(v > n for v in x))"
    config, files = STRICT + "files: a\ncases: [{input: 6}, {input: 20}]", {"a": "5\n9\n30\n50\n"}
    right, wrong = program.format("len(x)"), program.format("len(x) + 1")
    found = scores(tmp_path, config, right, files, right=right + "#", wrong=wrong)
    assert found == {"right": 100, "wrong": 0}


def test_answers_that_are_all_in_words_are_refused(tmp_path):
    reference = ONE + "print(n, 'is odd' if n % 2 else 'is even')"
    assert "in words" in refusal(tmp_path, STRICT + "cases: [{input: 7}, {input: 8}]", reference)
