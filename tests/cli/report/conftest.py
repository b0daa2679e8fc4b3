import pytest

# For each piece of visible text, its contrast with what lies behind it, as WCAG 2 defines that.
LEAST_CONTRAST = """() => {
  const parts = (colour) => [...colour.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
  const known = new Map([[null, [255, 255, 255]]]);
  const behind = (element) => {
    if (known.has(element)) return known.get(element);
    const [own, under] = [parts(getComputedStyle(element).backgroundColor), behind(element.parentElement)];
    known.set(element, under.map((value, at) => own[3] * own[at] + (1 - own[3]) * value));
    return known.get(element);
  };
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const shares = [0.2126, 0.7152, 0.0722];
  const light = (rgb) => shares.reduce((sum, w, at) => sum + w * linear(rgb[at] / 255), 0.05);
  const texts = [...document.querySelectorAll("body *")].filter(
    (one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim()));
  return Math.min(...texts.map((one) => {
    const style = getComputedStyle(one);
    const [a, b] = [light(parts(one instanceof SVGElement ? style.fill : style.color)), light(behind(one))];
    return Math.max(a / b, b / a);
  }));
}"""
# One call, since Playwright's own click waits for several frames.
OPEN_TAB = """(name) => new Promise((done) => {
  const tab = [...document.querySelectorAll("nav a")].find((one) => one.textContent === name);
  if (tab.ariaCurrent) return done();
  addEventListener("hashchange", () => done());
  tab.focus();
  tab.click();
})"""
PAPER_WIDTH = 700  # A4 less its margins


class Report:
    """A page as a reader meets it. What it lacks is Playwright's."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def shown(self, selector):
        return self.page.locator(f"section.open {selector}")

    def texts(self, selector):
        return self.shown(selector).all_inner_texts()

    def places(self, selector):
        """The left edge of each element."""
        return self.shown(selector).evaluate_all("all => all.map((one) => one.getBoundingClientRect().x)")

    def field(self, name):
        return self.shown(f"[name={name}]")

    @property
    def count(self):
        return self.shown(".count").inner_text()

    def follow(self, step):
        """Take a step that changes the address, and wait until the page has answered."""
        self.page.evaluate(
            "() => { moved = new Promise((done) => addEventListener('hashchange', () => done())) }"
        )
        step()
        self.page.evaluate("moved")

    def open(self, tab):
        self.page.evaluate(OPEN_TAB, tab)

    def to_paper(self):
        self.page.set_viewport_size({"width": PAPER_WIDTH, "height": 1000})
        self.page.evaluate(
            "() => { moved = new Promise((done) => matchMedia('print').onchange = () => done()) }"
        )
        self.page.emulate_media(media="print")
        self.page.evaluate("moved")

    def check_legible(self):
        """Each part fits a phone, a laptop and paper, and has enough contrast by day and by night."""
        fits = "document.documentElement.scrollWidth <= innerWidth"
        tabs = self.page.locator("nav a").all_inner_texts()
        for width, scheme in (390, "dark"), (1280, "light"):
            self.page.set_viewport_size({"width": width, "height": 800})
            self.page.emulate_media(color_scheme=scheme)
            for tab in reversed(tabs):
                self.open(tab)
                assert self.page.evaluate(fits), (tab, width)
                assert self.page.evaluate(LEAST_CONTRAST) >= 4.5, (tab, scheme)
        self.to_paper()
        assert self.page.evaluate(fits)


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context()


@pytest.fixture
def report(context, run, tmp_path):
    """Run a command and open its page, which may neither fail nor ask for anything but itself."""
    page, trouble = context.new_page(), []
    page.set_default_timeout(10_000)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: "/out.html" in request.url or trouble.append(request.url))

    def open_report(*command):
        """With no command, the test has written out.html itself."""
        if command:
            result = run(*command, "--report out.html")
            assert result.code == 0, result.err
        page.goto((tmp_path / "out.html").as_uri())
        return Report(page)

    yield open_report
    page.close()
    assert trouble == []
