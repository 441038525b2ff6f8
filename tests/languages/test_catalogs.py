import shutil
from gettext import GNUTranslations

import pytest

from arena_site import environment
from arena_site.languages import library_messages
from arena_site.link_previews.posters import drawable
from tests.languages.made_up import libraries_messages
from tools.catalogs.__main__ import LOCALES, main
from tools.catalogs.checks import faults_in
from tools.catalogs.extraction import marked_messages
from tools.catalogs.files import catalogs_in

REAL = catalogs_in(LOCALES)


@pytest.fixture
def folder(tmp_path):
    return tmp_path


@pytest.fixture
def update(folder, capsys):
    def run(*options):
        capsys.readouterr()
        main(options, folder)
        return capsys.readouterr().out

    return run


def translate(path, english, translation):
    text = path.read_text()
    assert f'msgid "{english}"\nmsgstr ""' in text
    path.write_text(text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{translation}"'))


def compiled(path):
    with path.with_suffix(".mo").open("rb") as file:
        return GNUTranslations(file)


def test_the_real_catalogs_are_up_to_date_and_sound(capsys):
    main(["--check"])
    assert [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()] == ["es", "fr"]


@pytest.mark.parametrize("file", REAL, ids=lambda file: file.locale)
def test_a_poster_can_draw_every_letter_of_a_language(file):
    forms = (
        form
        for entry in file.read()
        if entry.id
        for form in ([entry.string] if isinstance(entry.string, str) else entry.string)
    )
    letters = "".join(sorted({letter for form in forms for letter in form if letter.isalpha()}))
    assert drawable(letters, "") != ""


def test_the_libraries_still_have_the_sentences_that_we_translate_for_them():
    ours = {each for each, source in marked_messages().items() if library_messages.__file__.endswith(str(source.path))}
    assert len(ours) > 30
    assert ours - set(libraries_messages()) == set()


def test_a_third_language_is_one_file_and_what_it_lacks_stays_english(folder, update):
    assert update("--add", "pt-br").startswith("pt_BR: 0 of ")
    path = folder / "pt_BR/LC_MESSAGES/django.po"
    translate(path, "Sign in", "Entrar")
    with pytest.raises(SystemExit, match="pt_BR: the catalog is stale"):
        update("--check")
    assert update().startswith("pt_BR: 1 of ")
    assert [compiled(path).gettext(each) for each in ("Sign in", "Sign up")] == ["Entrar", "Sign up"]
    assert environment.languages(folder) == [("en", "English"), ("pt-br", "Português Brasileiro")]


@pytest.mark.parametrize("language", ["en", "zz", "../x"])
def test_only_a_new_language_that_django_knows_can_be_added(folder, update, language):
    with pytest.raises(SystemExit):
        update("--add", language)
    assert list(folder.iterdir()) == []


def test_updating_keeps_the_translations_and_the_list_of_words_and_notices_a_string_that_has_gone(folder, update):
    shutil.copytree(REAL[0].path.parents[1], folder / "es")
    path = folder / "es/LC_MESSAGES/django.po"
    path.write_text(path.read_text() + '\nmsgid "Nothing says this."\nmsgstr "Nada lo dice."\n')
    with pytest.raises(SystemExit, match="stale"):
        update("--check")
    update()
    assert path.read_text().partition("\n\n")[0] == REAL[0].path.read_text().partition("\n\n")[0]
    assert path.with_suffix(".mo").read_bytes() == REAL[0].path.with_suffix(".mo").read_bytes()


def test_a_faulty_translation_fails_the_command_and_is_not_compiled(folder, update):
    update("--add", "de")
    translate(path := folder / "de/LC_MESSAGES/django.po", "Round %(number)s", "Runde %(nummer)s")
    with pytest.raises(SystemExit, match=r"de: 'Round %\(number\)s': it lacks %\(number\)s"):
        update()
    assert compiled(path).gettext("Round %(number)s") == "Round %(number)s"


def test_a_catalog_that_cannot_be_read_is_named_and_left_alone(folder, update):
    update("--add", "de")
    (path := folder / "de/LC_MESSAGES/django.po").write_text(broken := 'msgid "Sign in"\nmsgstrr "Anmelden"\n')
    with pytest.raises(SystemExit, match="de: the catalog cannot be read"):
        update()
    assert path.read_text() == broken


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        (["{who} wins"], "{qui} gagne", "it lacks {who}"),
        (["It wins"], "%(who)s gagne", "the English has no %(who)s"),
        (["{who} wins"], "{who} gagne {", "it has a { that"),
        (['<a href="%(url)s">Go</a>'], '<a href="%(url)s">Va', "its tags are not"),
        (['<a href="%(url)s">Go</a>'], '<a class="x" href="%(url)s">Va</a>', "its tags are not"),
        (["<b><i>Go</i></b>"], "<b><i>Va</b></i>", "its tags are not"),
        (["Go"], 'Dis "va"', 'it has a " that'),
        (["Go"], "Va <b", "it has a < that"),
        (["%(share)s%%"], "%(share)s %", "it has a % that is not doubled"),
        (["Under 10% of it"], "Moins de 10 %%", "it doubles a %"),
        (["%(n)s win", "%(n)s wins"], "Une victoire", "it lacks %(n)s"),
    ],
)
def test_the_check_notices(english, translation, fault):
    assert [each for each in faults_in(translation, english) if each.startswith(fault)]


@pytest.mark.parametrize(
    ("english", "translation"),
    [
        (["<b>%(a)s</b> beat <i>%(b)s</i>"], "<i>%(b)s</i> perd contre <b>%(a)s</b>"),
        (["This is its last day.", "%(days)s days are left."], "Il reste %(days)s jour."),
        (["Won&nbsp;%(n)s%%"], "Gagné&nbsp;%(n)s %%"),
    ],
)
def test_and_allows(english, translation):
    assert list(faults_in(translation, english)) == []


def test_a_catalog_can_be_saved_as_windows_saves_it_but_only_in_utf_8(folder, update):
    shutil.copytree(REAL[1].path.parents[1], folder / "fr")
    path, text = folder / "fr/LC_MESSAGES/django.po", REAL[1].path.read_text("utf-8")
    path.write_text(text, "utf-8-sig", newline="\r\n")
    update()
    assert path.with_suffix(".mo").read_bytes() == REAL[1].path.with_suffix(".mo").read_bytes()
    path.write_text(text, "utf-16")
    with pytest.raises(SystemExit, match="fr: the catalog is not in UTF-8"):
        update()
