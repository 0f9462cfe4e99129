"""These tests check that bytes become the right text, from a file or from a pipe."""

import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.text import decode, lines_of, read_decoded

MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
FORMS = [
    *(("\ufeff", encoding) for encoding in MARKED),
    *(("", encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")),
]
TEXTS = [
    "add Zoë 5",
    "add Zoë 5\n",
    "Name,HP\nRenée,9\n",
    "Name\tHP\tAC\nGoblin\t77\t\n£5\t72\t\n",
    '[{"name":"Søren","hp":3}]',
    'name = "D’Arc"\n# coding: cp1252\n',
    "add Bo 5\n" * 2_000 + "add Çelik 69\nadd Smaug™\n",
]


def lines(data):
    return list(lines_of(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize(("mark", "encoding"), FORMS)
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_reads_the_same_however_it_was_saved(text, mark, encoding):
    data = (mark + text).encode(encoding)
    assert decode(data, "it") == text
    assert lines(data) == text.splitlines(keepends=True)


@pytest.mark.parametrize("text", ["", "n", "?\n", "#\n", "+5", "Name,HP\n龍,9\nДракон 🐉,4\n"])
def test_tiny_files_and_other_alphabets_are_read(text):
    assert decode(text.encode(), "it") == "".join(lines(text.encode())) == text


@pytest.mark.parametrize(("mark", "encoding"), FORMS)
@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
def test_line_endings_become_newlines_and_a_last_ctrl_z_is_dropped(ending, mark, encoding):
    data = f"{mark}Name,HP{ending}Zoë,5{ending}\x1a".encode(encoding)
    assert decode(data, "it") == "Name,HP\nZoë,5\n"


@pytest.mark.parametrize(
    ("encoding", "guess"),
    [("utf-8", ""), ("utf-16", ""), ("utf-16-le", "UTF-16"), ("cp1252", "Windows-1252")],
)
def test_only_a_guessed_encoding_is_named(tmp_path, encoding, guess):
    path = tmp_path / "party.csv"
    path.write_bytes("Name,HP\nZoë,5\n".encode(encoding))
    assert read_decoded(path, 100) == ("Name,HP\nZoë,5\n", guess)


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        "Name,HP\nZoë,5\n".encode() + b"Ren\xe9e,9\n",
        b"\xef\xbb\xbfName,HP\nRen\xe9e,9\n",
        "Name,HP\nZoë,5\n".encode("utf-16")[:-1],
        b"Name,HP\nBo,5\n\0\0\0",
    ],
)
def test_binary_and_damaged_files_are_refused(data):
    with pytest.raises(FileFault, match="is not a text file"):
        decode(data, "it")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("line", ["add Åsa\n", "add £5", "add Smaug™ 3\n", "#é\n", "É\n"])
def test_a_very_short_line_is_read(line, encoding):
    assert lines(line.encode(encoding)) == [line]


def test_each_line_of_a_script_may_have_its_own_encoding():
    assert lines("add Zoë\n".encode() + b"add Ren\xe9e\n") == ["add Zoë\n", "add Renée\n"]


def test_a_damaged_line_does_not_end_the_script():
    assert lines(b"add Zo\x81\nadd Bo\n") == ["add Zo\ufffd\n", "add Bo\n"]


@pytest.mark.parametrize(("mark", "encoding"), FORMS)
def test_a_line_is_yielded_before_the_next_is_sent(mark, encoding):
    reading, writing = os.pipe()
    with (
        os.fdopen(reading, "rb") as source,
        ThreadPoolExecutor(1) as reader,
        os.fdopen(writing, "wb", buffering=0) as sink,
    ):
        arriving = lines_of(source)
        sink.write(mark.encode(encoding))
        for line in ("add Bo\n", "add Zoë 5\n", "n\n"):
            sink.write(line.encode(encoding))
            assert reader.submit(next, arriving).result(timeout=20) == line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_endless_line_is_cut_short(encoding):
    data = ("say " + "é" * 100_000 + "\nadd Bo\n").encode(encoding)
    assert lines(data) == ["say " + "é" * (2 * limits.LINE_LENGTH - 4), "add Bo\n"]


def test_an_ascii_script_does_not_import_the_library():
    code = (
        "import sys; from tracker.storage.text import lines_of; list(lines_of(sys.stdin.buffer));"
        "sys.exit('charset_normalizer' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], input=b"add Bo 5\n").returncode == 0


def test_a_stray_nul_does_not_garble_a_line():
    assert lines("add Zoë\0 9\n".encode()) == ["add Zoë 9\n"]
