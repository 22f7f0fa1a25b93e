import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, Book, open, phone } from "./harness.mjs";

const book = new Book();
book.collectAccel();
book.put("site/a.md", "# Notes", "A zebra in the text.", "## Zebra crossing", "KVM took {{ median(config=kvm) }}.",
  "## Scripts", "Đường truyền. 虚拟机的性能很好. ภาษาไทยง่าย. السُّرعة. STRAßE.", "Khởi động".normalize("NFD"),
  "## Odd", "`</script>` `50% <b>` it's sort_array a|b", "padding ".repeat(60), "needle", "padding ".repeat(60));
book.put("site/deep/z z.md", "# Zebras", "Stripes.", "## Habitat", "Plains.");
book.run("build");

async function search(page, words) {
  await page.locator(".search input").fill("");
  await page.locator(".search [role=status]:empty").waitFor({ state: "attached" });
  await page.locator(".search input").fill(words);
  await page.locator(".search [role=status]:not(:empty)").waitFor();
  return page.locator(".search [role=option] b").allTextContents();
}

test("search loads late, ranks, and works by keyboard from file://", async (t) => {
  const page = await open(t, book.url("deep/z z.html"));
  assert.equal(await page.evaluate(() => window.benchbookSearch), undefined);
  await page.keyboard.press("/");
  assert.equal(await page.locator(".search input:focus").inputValue(), "");
  assert.deepEqual(await search(page, "zebra plains"), ["Zebras › Habitat"]);
  assert.deepEqual(await search(page, "ebra"), []);
  assert.deepEqual(await search(page, "zebra unicorn"), []);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".search [role=status]").textContent(), "");
  assert.deepEqual(await search(page, "ZEB"), ["Zebras", "Notes › Zebra crossing", "Notes"]);
  await assertAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${book.url("a.html")}#zebra-crossing`);
});

test("any script is found, and marked as it is written", async (t) => {
  const page = await open(t, book.url("a.html"), { ...phone, colorScheme: "dark" });
  for (const [typed, ...marked] of [
    ["duong", "Đường"], ["ĐƯỜNG".normalize("NFD"), "Đường"], ["khởi", "Khởi".normalize("NFD")], ["性能", "性能"],
    ["ไทย", "ไทย"], ["سرعة", "سُّرعة"], ["strasse", "STRAßE"], ["1.52", "1.52"], ["</script>", "</script>"],
    ["50% <b>", "50%", "<b>"], ["it’s a|b", "it's", "a|b"], ["array", "array"], ["needle", "needle"],
  ]) {
    await search(page, typed);
    assert.deepEqual(await page.locator(".search mark").allTextContents(), marked);
  }
  assert.match(await page.locator(".search [role=option]").textContent(), /…(padding )+needle( padding)+…$/);
  await assertFitsWidth(page);
  await assertAccessible(page);
  await page.locator(".search [role=option]").tap();
  await page.waitForURL(/#odd$/);
});
