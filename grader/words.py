"""Small pieces of English that messages share."""


def plural(noun: str, count: object) -> str:
    return noun if str(count) == "1" else noun + "s"


def counted(count: object, noun: str) -> str:
    return f"{count} {plural(noun, count)}"
