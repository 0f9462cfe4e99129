"""Writes the smallest workbooks that a reader accepts."""

import io
import zipfile

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx_rows(rows):
    """A cell is a number, text, None, or its own XML."""

    def cell(value):
        if isinstance(value, str) and not value.startswith("<"):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        if isinstance(value, bool):
            return f'<c t="b"><v>{value:d}</v></c>'
        return f"<c><v>{value}</v></c>" if isinstance(value, int | float) else value or "<c/>"

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def xlsx(sheets, hidden=(), merged="", others=None):
    listed = relations = ""
    parts = dict(others or {})
    merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
    for number, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
        relations += (
            f'<Relationship Id="r{number}" Type="{RELATIONS}/worksheet"'
            f' Target="worksheets/s{number}.xml"/>'
        )
        parts[f"xl/worksheets/s{number}.xml"] = (
            f"<worksheet><sheetData>{xlsx_rows(rows)}</sheetData>{merges}</worksheet>"
        )
    parts["_rels/.rels"] = (
        f'<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument"'
        ' Target="xl/workbook.xml"/></Relationships>'
    )
    parts["xl/workbook.xml"] = (
        f'<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    )
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{relations}</Relationships>"
    return zipped(parts)


def ods_row(*values, times=1):
    def cell(value):
        if isinstance(value, str) and value.startswith("<"):
            return value
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    cells = "".join(map(cell, values))
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(*rows):
    table = f'<table:table table:name="One">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "Configurations2/empty.xml": "",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
