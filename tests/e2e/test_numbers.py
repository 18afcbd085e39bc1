"""`compare: number`, on assignments of many shapes. A name that starts with ok must get 100."""

import pytest
from support import scores

LIST = "x = [int(t) for t in input('Values: ').split()]\n"
TWO = "a, b = float(input('First: ')), float(input('Second: '))\n"
LOOP = "while (t := input({!r})) != 'stop':\n    {}\n"
CLASSES = {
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


@pytest.mark.parametrize("name", CLASSES)
def test_right_programs_pass_and_wrong_ones_fail(tmp_path, name):
    cases, reference, programs = CLASSES[name]
    found = scores(tmp_path, f"compare: number\ncases: {cases}", reference, **programs)
    assert found == {name: 100 if name.startswith("ok") else 0 for name in programs}
