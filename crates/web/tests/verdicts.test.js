// A tick means success, and there is always a way out.

import assert from "node:assert/strict";
import { PHONE, SET, command, dice, visit } from "./harness.js";

const selected = (user) => user.box.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));

visit("a typo in a late case gets no tick, and its output says that it is short", "cubes", async (user) => {
  await user.load({ text: `${"1\na a a a a a\n".repeat(1999)}1\na a a\n0\n` });
  assert.match(await user.headline(), /^✕ An error after case 1,999/);
  assert.equal(await user.download("Download only 1,999 answers"), "0\n".repeat(1999));
  await user.press("Show line 4000");
  assert.ok(await user.box.evaluate((box) => box.scrollTop > 0.9 * box.scrollHeight));
});

visit("a stopped run gets no tick either", "cubes", async (user) => {
  const roll = dice(5);
  const hard = Array.from({ length: 12_000 }, () =>
    Array.from({ length: 6 }, () => `c${roll(48)}`).join(" "),
  );
  await user.load({ text: `1\na a a a a a\n12000\n${hard.join("\n")}\n0\n`, isEndless: true });
  await user.sees("it has 1 answer");
  await user.press("Stop");
  assert.match(await user.headline(), /^Case 1: .*the output was stopped$/);
});

visit("blank cards are never solved, and one control holds the rule on what fits", "tiles", async (user) => {
  for (const name of ["New", "Tap the cards in", "Whole, as colours", "Enter the cards"])
    await user.press(name);
  assert.equal(await user.headline(), "36 edges still to enter");
  await user.unfold("Pictures");
  await user.add("pink");
  assert.doesNotMatch(await user.text(), /head|halves/);
  await user.unfold("Rules");
  await user.press("Cut in halves");
  await user.press("pink tail");
  assert.equal(await user.headline(), "35 edges still to enter");
});

visit("an edited design claims nothing", "tower", async (user, page) => {
  const claims = async () => /exactly one/.test(await user.text());
  await user.unfold("Design or print a set");
  await user.press("Design a set");
  while (!(await claims())) await page.waitForTimeout(20);
  for (const chip of await page.locator(".editor .chips button").all()) await chip.click();
  assert.ok(!(await claims()));
  await user.press("make");
  await user.press("Design a new one");
  const design = await user.text();
  await user.type(design.replaceAll("fox", "elk"));
  assert.ok(await claims());
  await user.type(design.replace(/^"\w+ \w+"/m, '"fox fin"'));
  assert.ok(!(await claims()));
});

visit("no control makes a text that is refused", "tiles", async (user, page) => {
  await user.unfold("Rules");
  await user.unfold("Pictures");
  for (const menu of ["On the rim", "The text lists sides as"]) {
    for (const index of [3, 2, 0, 1]) {
      await page.getByLabel(menu).selectOption({ index });
      assert.doesNotMatch(await user.headline(), /error/, `${menu} ${index}`);
    }
  }
  await user.press("Whole, as colours");
  for (const part of ["tiles", "cubes"]) {
    await user.press(part);
    if (part === "cubes") await user.press("Try an example");
    for (const name of [
      "#1",
      "# x",
      "a:",
      '"',
      "3.0",
      "3",
      "none",
      "?",
      "```",
      "[",
      "board: 1x1",
      "B",
      "b",
    ]) {
      await user.add(name);
      await page
        .locator(part === "tiles" ? ".editor .chips button" : ".editor .face")
        .last()
        .click();
      assert.doesNotMatch(await user.headline(), /error/, `${part} ${name}`);
      assert.notEqual(
        command([part, "--json", "--time-limit", "1"], await user.text()),
        "",
        `${part} ${name}`,
      );
    }
  }
});

visit("an error locks nothing, and offers its cure", "tiles", async (user) => {
  await user.type("A1 A2 B1 B2\n".repeat(4));
  assert.equal(await user.headline(), "✕ The text has an error");
  await user.press("Add match: halves");
  assert.match(await user.text(), /^match: halves\nA1/);
  await user.type("1 2");
  await user.press("A2");
  assert.match(await user.text(), /\nA2 A2 B1 B2\n/);
});

visit(
  "a misspelled label comes first, is shown in the text, and is mended with a tap",
  "tiles",
  async (user, page) => {
    const lines = SET.split("\n");
    lines[4] = lines[4].replace("owl tail", "owl tale");
    lines[6] = lines[6].replace("fox tail", "fox head");
    await user.follow({ part: "tiles", text: lines.join("\n") });
    assert.match(
      await page.locator(".answer h3 + *").textContent(),
      /owl tale stands once and fits nothing/i,
    );
    await user.press("Show line 5");
    assert.equal(await selected(user), "owl tale");

    await user.follow({
      part: "tiles",
      text: SET.replace("fox head, fox tail, owl", "fox haed, fox tail, owl"),
    });
    await user.tap("Yes");
    assert.equal(await user.text(), SET);
  },
  PHONE,
);
