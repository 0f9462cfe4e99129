import pytest

from tests.tables import people, refusal, said
from tests.workbooks import ods, ods_row, xlsx, zipped

HEADER = ["Name", "HP", "Init", "PC", "Qty"]
CREW = [["Friday"], [], HEADER, ["Zoë", 9.0, 12.5, True], ["Imp", "2d1", 3, False, 2.0]]
BLANKS = '<table:table-cell table:number-columns-repeated="1024"/>'
SAME = {
    "a.xlsx": xlsx({"Read me": [["Bring dice"]], "Crew": CREW}),
    "a.ods": ods(
        ods_row(*HEADER, BLANKS),
        ods_row("Zoë", 9, 12.5, "yes"),
        ods_row("Imp", "2d1", 3, "no", 2),
        ods_row(BLANKS, times=1_048_000),
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_a_workbook_reads_like_its_csv(new_table, file, name):
    text = file("a.csv", "name,hp,init,pc,count\nZoë,9,12.5,yes,\nImp,2d1,3,no,2\n")
    found = people(new_table(f"import {file(name, SAME[name])}"))
    assert list(found) == ["Zoë", "Imp 1", "Imp 2"]
    assert found == people(new_table(f"import {text}"))


def test_a_fight_takes_one_sheet_and_the_library_all(new_table, file):
    sheets = {"Crew": CREW, "Cave": [["Monster", "HP"], ["Bat", 1]], "Odd": [["Name", "Names"]]}
    table, path = new_table(), file("a.xlsx", xlsx(sheets))
    assert "Crew, Cave or Odd" in refusal(table, f"import {path}")
    assert said(table, f"import {path} choice=Cave") == "From a.xlsx: Bat"
    log = said(table, f"library import {path}")
    assert "Zoë, Imp and Bat" in log
    assert "Not kept: Odd, row 1" in log


def test_a_hidden_sheet_is_taken_only_when_asked_for(new_table, file):
    path = file("a.xlsx", xlsx({"Old": [["Name"], ["Bat"]], "Crew": CREW}, hidden=["Old"]))
    assert list(people(new_table(f"import {path}"))) == ["Zoë", "Imp 1", "Imp 2"]


def test_a_cell_merged_down_holds_for_each_row(new_table, file):
    rows = [["Side", "Name"], ["Guard", "Ann"], [None, "Bo"], [None, "Cy"]]
    found = people(new_table(f"import {file('a.xlsx', xlsx({'S': rows}, merged='A2:A3'))}"))
    assert [one["side"] for one in found.values()] == ["guard", "guard", "foes"]


def test_cells_with_no_value_to_read_are_said(new_table, file):
    rows = [HEADER, ["Ann", '<c t="e"><v>#REF!</v></c>'], ["Bo", "<c><f>1+1</f></c>"]]
    log = said(new_table(), f"import {file('a.xlsx', xlsx({'S': rows}))}")
    assert "No HP: Ann and Bo\nLeft out: 2 cells with an error" in log


DATE = '<table:table-cell office:value-type="date" office:date-value="2024-05-08"/>'
SPACES = '<text:s text:c="2000000000"/>'
LONG = {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 2**20}</t></si></sst>"}
BAD = {
    "row.xlsx": (xlsx({"S": [[], HEADER, ["Ann", "few"]]}), "S, row 3"),
    "date.ods": (ods(ods_row(*HEADER), ods_row("Ann", DATE)), "8 May 2024"),
    "headless.xlsx": (xlsx({"S": [["Ann", 3]]}), "import reads CSV"),
    "ticks.xlsx": (xlsx({"S": [["HP", "PC"], [3, True]]}), "S has no header row"),
    "cut.xlsx": (SAME["a.xlsx"][:400], "damaged"),
    "other.ods": (zipped({"a.txt": "hello"}), "damaged"),
    "old.xls": (b"", "save it as .xlsx or CSV"),
    "far.xlsx": (xlsx({"S": [HEADER, ['<c r="XFD1048576"><v>1</v></c>']]}), "2,000,000 cells"),
    "repeated.ods": (ods(ods_row("Name"), ods_row("Ann", times=10**9)), "2,000,000 cells"),
    "spaces.ods": (ods(ods_row(f"a{SPACES}")), "MiB of text"),
    "shared.xlsx": (xlsx({"S": [['<c t="s"><v>0</v></c>'] * 40]}, others=LONG), "MiB of text"),
    "entity.ods": (zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "entities"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_or_huge_workbook_is_refused(new_table, file, name):
    content, reason = BAD[name]
    assert reason in refusal(new_table(), f"import {file(name, content)}")


def test_a_workbook_that_unpacks_to_too_much_is_refused(new_table, file):
    path = file("a.xlsx", zipped({"xl/workbook.xml": " " * 33 * 2**20}))
    assert "unpacks to more than 32 MiB" in refusal(new_table(), f"import {path}")
