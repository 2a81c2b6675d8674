"""Finding words that are not marked for translation. unmarked-text.js does this for scripts."""

import ast
import re
from html.parser import HTMLParser

from django.template.base import Lexer, TokenType

_SENTENCE = re.compile(r"[A-Z][a-z']*(,? \S+)* [a-z]{2}|\b[a-z]+ [a-z]+[.?!]$")
_ENGLISH_CALLS = re.compile(
    r"gettext|logger\.|ImproperlyConfigured|RuntimeError|OpenApi|Description|Counter|Gauge"
    r"|Histogram|_option$|pile_list|re\.compile|^board$|startswith$"
)
_ENGLISH_KEYWORDS = {"help_text", "description"}
_SPOKEN_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title"}
_NOT_WORDS = re.compile(r"API|https://\S+")


def in_python(source):
    """List the sentences that are not docstrings, schema text, logs or arguments of gettext."""
    return list(_sentences_under(ast.parse(source)))


def _sentences_under(node):
    match node:
        case ast.Expr(value=ast.Constant()) | ast.FunctionDef(name="__str__"):
            return
        case ast.Assign(targets=[ast.Name(id="example")]):
            return
        case ast.Compare() | ast.arguments():  # text that is looked for, and defaults for schemas
            return
        case ast.AnnAssign(value=value):
            yield from _sentences_under(value) if value else ()
        case ast.Constant(value=str(text)) if re.search(r"\b(SELECT|INSERT)\b|redis\.call", text):
            return
        case ast.keyword(arg=name) if name in _ENGLISH_KEYWORDS:
            return
        case ast.Call(func=function) if _ENGLISH_CALLS.search(ast.unparse(function)):
            return
        case ast.JoinedStr(values=parts):
            text = "".join(part.value if isinstance(part, ast.Constant) else "0" for part in parts)
            yield from _sentences_under(ast.Constant(text))
        case ast.Constant(value=str(text)):
            yield from [text] if _SENTENCE.search(text) else []
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _sentences_under(child)


def in_template(source):
    """List the words of a template's text, spoken attributes and filters that are not marked."""
    html, found, is_skipped = [], [], False
    for token in Lexer(source).tokenize():
        if token.token_type is TokenType.TEXT:
            html += [] if is_skipped else [token.contents]
        elif token.contents.startswith(("blocktranslate", "block layout", "block main_attributes")):
            is_skipped = True
        elif token.contents.startswith("endblock"):
            is_skipped = False
        elif token.token_type is not TokenType.COMMENT and not token.contents.startswith("transl"):
            quoted = re.findall(r'(?:default:|yesno:|=)"([A-Z][a-z][^"]*)"', token.contents)
            found += [text for text in quoted if _has_words(text)]
    parser = _VisibleText()
    parser.feed("".join(html))
    parser.close()
    return found + [text.strip() for text in parser.texts if _has_words(text)]


def _has_words(text):
    return re.search(r"[A-Za-z]{2}", _NOT_WORDS.sub("", text))


class _VisibleText(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.is_in_code = [], False

    def handle_starttag(self, tag, attrs):
        self.is_in_code = tag == "code"
        spoken = {"content"} if ("name", "description") in attrs else _SPOKEN_ATTRIBUTES
        self.texts += [value for name, value in attrs if name in spoken]

    def handle_endtag(self, tag):
        self.is_in_code = False

    def handle_data(self, data):
        self.texts += [] if self.is_in_code else [data]
