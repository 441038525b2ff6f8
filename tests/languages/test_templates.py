"""Reads the templates' source, and so reaches the branches that no test's page does."""

import re

import pytest
from django.template.base import Lexer, TokenType

from tests.languages.unmarked import Page
from tests.services.harness import ROOT
from tools.catalogs.extraction import TEMPLATES

FOR_PLAYERS = [path for path in TEMPLATES if path.parent.name != "admin_site"]
GLOSSARY = ROOT / "templates/pages/partials/glossary_entries.html"
MARKED_BLOCK = re.compile(r"{% blocktranslate.*?%}(.*?){% endblocktranslate %}", re.S)
MARKED_LITERAL = re.compile(r"""(?:^translate | context |_\()(["']).*?\1""")
WORDED_LITERAL = re.compile(r"""["'](?:[A-Z][a-z]|[a-z]+ [a-z]+ [a-z])[^"']*["']|\|pluralize\b""")


def unmarked_in_template(source):
    html, found = "", []
    for token in Lexer(MARKED_BLOCK.sub("", source).replace("The Arena", "")).tokenize():
        if token.token_type is TokenType.TEXT:
            html += token.contents
        elif token.token_type is not TokenType.COMMENT:
            found += WORDED_LITERAL.findall(MARKED_LITERAL.sub("", token.contents))
    page = Page(html)
    return found + re.findall(r"[A-Za-z][A-Za-z' ]*", "\n".join([page.text, *page.attributes]))


@pytest.mark.parametrize("path", FOR_PLAYERS, ids=lambda path: str(path.relative_to(ROOT / "templates")))
def test_all_text_is_marked_and_its_placeholders_and_terms_exist(path):
    source = path.read_text()
    assert unmarked_in_template(source) == []
    # In a marked block, Django would look "a.b" up as one name, and show nothing.
    assert re.findall(r"{{ \w*[.|].*?}}", "".join(MARKED_BLOCK.findall(source))) == []
    terms = set(re.findall(r"{{ glossary }}#([\w-]+)", source))
    assert terms <= set(re.findall(r'<div id="(.*?)"', GLOSSARY.read_text()))
    assert not terms or '{% url "glossary" as glossary %}' in source


@pytest.mark.parametrize(
    "source",
    [
        "<p>{% if won %}Well done.{% endif %}</p>",
        '<nav aria-label="Pages"></nav>',
        '<p data-sentence="It is saved."></p>',
        '{% include "partials/form.html" with button="Save" %}',
        '{{ is_open|yesno:"Play,Watch" }}',
    ],
)
def test_the_check_notices_unmarked_text(source):
    assert len(unmarked_in_template(source)) == 1
