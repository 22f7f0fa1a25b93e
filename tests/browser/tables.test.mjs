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

// For each row, where the decimal mark of a cell's nth number stands or would stand, or else its unit.
function placesOf(page, column, nth, part) {
  return page.locator(`tbody td:nth-of-type(${column})`).evaluateAll((cells, [index, isUnit]) => cells.map((cell) => {
    const text = cell.querySelectorAll("a")[index].firstChild;
    const range = document.createRange();
    range.setStart(text, isUnit ? text.data.indexOf(" ") + 1 : 0);
    range.setEnd(text, isUnit ? text.length : text.data.search(/\D/));
    return range.getBoundingClientRect()[isUnit ? "left" : "right"];
  }), [nth, part === "unit"]);
}

test("digits line up on the decimal mark, and units line up too", async (t) => {
  const page = await open(t, book.url("page.html"));
  for (const [column, nth, part] of [[1, 0, "mark"], [4, 0, "mark"], [4, 1, "mark"], [1, 0, "unit"], [4, 0, "unit"]]) {
    const places = await placesOf(page, column, nth, part);
    assert.equal(places.length, 4);
    assert.ok(Math.max(...places) - Math.min(...places) < (part === "unit" ? 2 : 1), `${part} of column ${column}: ${places}`);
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
