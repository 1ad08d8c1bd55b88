"""The page that checks a receipt or a signed copy. It needs no sign-in."""

from cli.web.gate import ANYBODY
from cli.web.routes import form, page
from cli.web.uploads import in_memory
from cli.web.visit import Reply, Visit
from ledger import limits
from ledger.errors import LedgerError, Refused
from projections.desk.proof.public_check import RECEIPT_BYTES, check

# The limit for somebody who is not signed in.
MOST, MOST_FILES = 8 * limits.MEGABYTE, 50


def _checked(visit: Visit) -> Reply:
    text, files, results = visit.text("receipt").strip(), visit.files("files"), []
    # Not on the form, which would send it all back.
    if len(text) > RECEIPT_BYTES:
        raise Refused("that is too long for a receipt. Paste only the receipt's own lines")
    try:
        if len(files) > MOST_FILES:
            raise Refused(f"check at most {MOST_FILES} files at a time")
        results = check(visit.desk, text, in_memory(files)) if text or visit.form else []
    except LedgerError as error:
        visit.refuse(error, "files" if files else "receipt")
    return visit.render("check.html", results=results, receipt=text, most=MOST)


check_form = page("/check", ANYBODY)(_checked)
check_it = form("/check", ANYBODY, MOST)(_checked)
