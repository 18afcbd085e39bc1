"""Python source as HTML."""

import keyword

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import RegexLexer
from pygments.token import Comment, Keyword, Number, String, Text

KEYWORDS = rf"\b(?:{'|'.join(keyword.kwlist)})\b"


class _Lexer(RegexLexer):
    """Four colours and few tokens, because a batch highlights every submission."""

    tokens = {  # noqa: RUF012
        "root": [
            (rf"(?:[^\w#'\"]+|(?!{KEYWORDS})[^\W\d]\w*){{1,500}}", Text),
            (KEYWORDS, Keyword),
            (r"#.*", Comment),
            (r"(?s)('''|\"\"\").*?(?:\1|\Z)", String),
            (r"(['\"])(?:\\.|(?!\1).)*\1?", String),
            (r"\d[\w.]*", Number),
        ]
    }


LEXER, FORMATTER = _Lexer(stripnl=False), HtmlFormatter(nowrap=True)


def highlighted(lines: list[str], flagged: set[int], anchor: str) -> Markup:
    """The items of a list, one for each line."""
    html = highlight("\n".join(lines) + "\n", LEXER, FORMATTER).split("\n")[: len(lines)]
    for number in flagged:
        if 0 < number <= len(html):
            html[number - 1] = f'<mark class="flagged">{html[number - 1]}</mark>'
    return Markup(
        "".join([f'<li id="{anchor}{at}">{line}</li>' for at, line in enumerate(html, 1)])
    )
