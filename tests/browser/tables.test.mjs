import assert from "node:assert/strict";
import { test } from "node:test";
import { Book, assertAccessible, assertFitsWidth, open, phone } from "./harness.mjs";

const book = new Book();
const cases = { a: [0.9, 1.2], b: [12.5, 140], c: [3.25, 41] };
book.put("times.csv", "case,env,value,unit", "d,host,5.5,MiB", "d,guest,0.75,MiB",
  ...Object.entries(cases).flatMap(([name, [host, guest]]) => [`${name},host,${host},s`, `${name},guest,${guest},s`]));
book.run("collect", "times.csv", "--experiment", "e");
book.put("site/page.md", "# Page", "", "```{table}", "rows: case", "columns: env", "baseline: host",
  "show: [median (ratio), min, max]", "caption: Made-up figures", "```");
book.run("build");

// For each row, where the decimal mark of a cell's nth number stands, or would stand.
function marks(page, column, nth) {
  return page.locator(`tbody td:nth-of-type(${column})`).evaluateAll((cells, index) => cells.map((cell) => {
    const text = cell.querySelectorAll("a")[index].firstChild;
    const range = document.createRange();
    range.setStart(text, 0);
    range.setEnd(text, text.data.search(/\D/));
    return range.getBoundingClientRect().right;
  }), nth);
}

test("digits line up on the decimal mark", async (t) => {
  const page = await open(t, book.url("page.html"));
  for (const [column, nth] of [[1, 0], [4, 0], [4, 1]]) {
    const places = await marks(page, column, nth);
    assert.equal(places.length, 4);
    assert.ok(Math.max(...places) - Math.min(...places) < 1, `column ${column}: ${places}`);
  }
  await assertAccessible(page);
});

test("a wide table scrolls by itself on a phone", async (t) => {
  const page = await open(t, book.url("page.html"), { ...phone, colorScheme: "dark" });
  await assertFitsWidth(page);
  const region = page.getByRole("region", { name: "Made-up figures" });
  await region.focus();
  assert.ok(await region.evaluate((it) => it === document.activeElement && it.scrollWidth > it.clientWidth));
  await assertAccessible(page);
});
