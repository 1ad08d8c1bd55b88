"""A judge's browser without scripts. It can do only what the page before it offers."""

from bs4 import BeautifulSoup


def words(tag):
    return " ".join(tag.get_text(" ").split())


def label(tag):
    """A button's words, without the small print under them."""
    return " ".join(" ".join(each for each in tag.find_all(string=True) if each.parent.name != "small").split())


class Phone:
    def __init__(self, browser, address="/floor"):
        self.browser, self.taps, self.addresses = browser, 0, []
        self.open(address)

    def open(self, address):
        return self._show(self.browser.get(address))

    def _show(self, answer):
        assert answer.status_code < 500, answer.text
        self.status, self.address = answer.status_code, str(answer.url)
        self.addresses += [str(each.url) for each in (*answer.history, answer)]
        self.page = BeautifulSoup(answer.text, "html.parser").main
        return self

    @property
    def text(self):
        return words(self.page)

    @property
    def verdict(self):
        """What can be read out, without opening anything."""
        return [words(each) for each in self.page.select(".verdict :is(h2, .point > p, .life, .verdict > .notice)")]

    @property
    def questions(self):
        return self.page.select(".question")

    def offered(self, within=None):
        return [label(each) for each in (within or self.page).select("a, button")]

    def find(self, name, within=None):
        tags = (within or self.page).select("a, button")
        return next((each for each in tags if name in (label(each), each.get("aria-label"))), None)

    def tap(self, name, within=None):
        tag = self.find(name, within) if isinstance(name, str) else name
        assert tag, f"no '{name}' among {self.offered(within)} in: {self.text}"
        self.taps += 1
        if tag.name == "a":
            return self.open(tag["href"])
        form = self.page.find("form", id=tag["form"]) if tag.get("form") else tag.find_parent("form")
        return self._send(form, {tag["name"]: tag["value"]} if tag.get("name") else {})

    def card(self, name):
        """Taps that card of the board."""
        return self.tap(next(each for each in self.page.select("a.name, a.on") if words(each.b) == name))

    def fill(self, within=None, tick=(), **typed):
        """Types beside each label that begins with those words, ticks these, and sends the form."""
        form = next(each for each in (within or self.page).select("form[method=post]:not(.find)") if each.button)
        for box in form.select("label > input[type=checkbox], label > input[type=radio]"):
            if any(words(box.parent) == each or words(box.parent).startswith(f"{each}.") for each in tick):
                for other in form.find_all("input", type="radio", attrs={"name": box["name"]}):
                    other.attrs.pop("checked", None)
                box["checked"] = ""
        values = {}
        for start, value in typed.items():
            field = next(
                e for e in form.select("label") if e.span and words(e.span).startswith(start.replace("_", " "))
            )
            field = field.select_one("input, select, textarea")
            options = {words(each): each["value"] for each in field.select("option")}
            values[field["name"]] = options[value] if options else value
        self.taps += 1
        return self._send(form, values)

    def search(self, box, typed):
        field = self.page.find("input", attrs={"aria-label": box})
        assert field, f"no '{box}' in: {self.text}"
        return self._send(field.find_parent("form"), {"q": typed})

    def add(self, player, name, where):
        return self.search(f"Add a card for {player}", name).tap(f"{name}: {where}")

    def _send(self, form, given):
        data = {}
        for field in form.select("input[name], select, textarea"):
            if field.name == "select":
                value = (field.select_one("[selected]") or field.option)["value"]
            elif field.get("type") in ("radio", "checkbox") and not field.has_attr("checked"):
                continue
            else:
                value = field.get_text().removeprefix("\n") if field.name == "textarea" else field.get("value", "")
            data.setdefault(field["name"], []).append(value)
        address = form.get("action", self.address).partition("#")[0]
        if form.get("method") == "post":
            return self._show(self.browser.post(address, data=data | given))
        return self._show(self.browser.get(address, params=data | given))
