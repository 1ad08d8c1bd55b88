"""Workbooks and Konami tournament files, written as their programs write them."""

import io
import zipfile
from datetime import date, time
from xml.sax.saxutils import escape

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_KIND = f"{_SCHEMAS}/officeDocument/2006/relationships"


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return packed.getvalue()


def _links(*targets):
    links = "".join(
        f'<Relationship Id="r{n}" Type="{_KIND}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(targets)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def xlsx_members(worksheets, hidden=()):
    """Each worksheet is a list of rows, or a dict of them by their numbers."""
    texts = {}

    def cell(place, value):
        if isinstance(value, date):
            return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, time):
            return f'<c r="{place}" s="2"><v>{(value.hour * 60 + value.minute) / 1440}</v></c>'
        if not isinstance(value, str):
            return f'<c r="{place}"><v>{value}</v></c>'
        if value.startswith("#"):
            return f'<c r="{place}" t="e"><v>{value}</v></c>'
        return f'<c r="{place}" t="s"><v>{texts.setdefault(value, len(texts))}</v></c>'

    def row(number, values):
        cells = (cell(f"{chr(65 + at)}{number}", value) for at, value in enumerate(values) if value is not None)
        return f'<row r="{number}">{"".join(cells)}</row>'

    members, listed = {"[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"/>'}, ""
    for n, (name, rows) in enumerate(worksheets.items()):
        data = "".join(row(*each) for each in (rows.items() if isinstance(rows, dict) else enumerate(rows, 1)))
        members[f"xl/worksheets/sheet{n}.xml"] = f"<worksheet {_MAIN}><sheetData>{data}</sheetData></worksheet>"
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{escape(name)}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
    formats = "".join(f'<xf numFmtId="{n}"/>' for n in (0, 14, 20))
    return members | {
        "_rels/.rels": _links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_KIND}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _links(
            *(("worksheet", f"worksheets/sheet{n}.xml") for n in range(len(worksheets)))
        ),
        "xl/styles.xml": f"<styleSheet {_MAIN}><cellXfs>{formats}</cellXfs></styleSheet>",
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{''.join(f'<si><t>{escape(text)}</t></si>' for text in texts)}</sst>",
    }


def xlsx(worksheets, hidden=()):
    return zipped(xlsx_members(worksheets, hidden))


def ods(rows):
    def row(texts):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(cell.format(escape(text)) for text in texts)}</table:table-row>"

    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    table = f'<table:table table:name="Sheet1">{"".join(map(row, rows))}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


PLAYERS = {101: ("Kai", "Tanaka"), 102: ("Mio", "Sato"), 103: ("青井", "葵"), 104: ("Kai", "Tanaka")}


def konami(*matches, players=PLAYERS, encoding="utf-8", **details):
    """Each match is its round, its table, two players' ids, its status and its winner's id."""
    details = {"Name": "Spring Cup", "ReferenceDateTime": "2003-01-02", "Date": "2026-03-14", **details}
    lines = [f'<?xml version="1.0" encoding="{encoding}"?>', "<Tournament>"]
    lines += [f"<{tag}>{text}</{tag}>" for tag, text in details.items()]
    lines.append("<Location><Name>Town Hall</Name></Location><TournamentPlayers>")
    for number, (first, last) in players.items():
        player = f"<ID>{number:010}</ID><FirstName>{first}</FirstName><LastName>{last}</LastName>"
        drop = "<DropRound>1</DropRound><DropReason>Drop</DropReason>" if number == 102 else "<DropRound>0</DropRound>"
        lines.append(f"<TournPlayer><Player>{player}</Player>{drop}</TournPlayer>")
    lines.append("</TournamentPlayers><Matches>")
    for round_, table, first, second, status, winner in matches:
        lines.append(
            f"<TournMatch><Player>{first}</Player><Player>{second:010}</Player><Round>{round_}</Round>"
            f"<Status>{status}</Status><Table>{table}</Table><Winner>{winner}</Winner>"
            f"<PlayoffMatch>{round_ > 3}</PlayoffMatch></TournMatch>"
        )
    return "\r\n".join([*lines, "</Matches></Tournament>"])
