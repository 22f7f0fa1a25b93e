import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, Book, open, phone } from "./harness.mjs";

const book = new Book();
book.collectAccel();
book.put("site/a.md", "# Costs", "KVM took {{ median(config=kvm) }}.");
book.run("build");

test("without JavaScript a number is a link to its run", async (t) => {
  const page = await open(t, book.url("a.html"), { javaScriptEnabled: false });
  await page.getByRole("link", { name: "1.52 s" }).click();
  assert.match(page.url(), /\/runs\/[0-9a-f]{40}\.html#/);
});

test("a chapter fits a phone", async (t) => {
  const page = await open(t, book.url("a.html"), phone);
  await assertFitsWidth(page);
  await assertAccessible(page);
});
