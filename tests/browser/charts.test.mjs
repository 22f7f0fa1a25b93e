import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, Book, open, phone } from "./harness.mjs";

const book = new Book();
const long = "a name that is far too long for one line and goes on in Tiếng Việt and then some more";
book.put("data.csv", "size,engine,pair,time (ms)", ...["512", "4k", "1M"].flatMap((size, i) =>
  ["sync", long].flatMap((engine, j) => [1, 2, 3].map((pair) => `${size},${engine},${pair},${i + j + pair / 4}`))));
book.run("collect", "data.csv", "--experiment", "disk");
book.put("site/page.md", "# Charts", ...["bar", "dots", "box", "ecdf", "line", "pairs"].flatMap((type) =>
  ["```{chart}", "select: experiment=disk", `type: ${type}`, "x: size", "group: engine", "```"]));
book.run("build");

// Runs in the page: the texts that are cut off, too small, or over one another.
function illegibleTexts() {
  return [...document.querySelectorAll("svg.chart")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("tspan")].map((span) => ({ span, box: span.getBoundingClientRect() }));
    const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < a.height / 2;
    return texts.filter(({ span, box }, i) =>
      box.left < frame.left - 1 || box.right > frame.right + 1 ||
      parseFloat(getComputedStyle(span).fontSize) * svg.getScreenCTM().a < 11 ||
      texts.slice(0, i).some((other) => overlap(box, other.box))).map(({ span }) => span.textContent);
  });
}

for (const [name, options] of [["a wide screen", {}], ["a dark phone", { ...phone, colorScheme: "dark" }]]) {
  test(`every type of chart is legible on ${name}`, async (t) => {
    const page = await open(t, book.url("page.html"), options);
    assert.equal(await page.locator("svg.chart").count(), 6);
    assert.deepEqual(await page.evaluate(illegibleTexts), []);
    await assertFitsWidth(page);
    await assertAccessible(page);
  });
}
