// Nothing moves under a finger, and all can be read on a phone.

import assert from "node:assert/strict";
import { PHONE, SET, endless, visit } from "./harness.js";

visit(
  "the text box stays put while keys make and mend errors, and folds stay open",
  "tiles",
  async (user, page) => {
    const example = await user.text();
    await user.json();
    await user.tool("Text");
    await user.box.click();
    await page.keyboard.press("Control+End");
    const box = await user.box.boundingBox();
    for (const key of ["x", ",", "y", "Backspace", "Backspace", "Backspace"]) {
      await page.keyboard.press(key);
      await user.settled();
      assert.deepEqual(await user.box.boundingBox(), box);
    }
    assert.equal(await user.text(), example);
    assert.ok(await page.getByLabel("JSON").isVisible());
  },
);

visit("a picture keeps its place and colour, and is renamed and removed", "tiles", async (user, page) => {
  await user.unfold("Pictures");
  const renamed = (await user.palette()).map((chip) => chip.replace("owl", "hen"));
  await user.press("owl");
  await page.getByLabel("Another picture").fill("hen");
  await user.press("Rename the chosen one on all cards");
  assert.deepEqual(await user.palette(), renamed);
  await user.press("cat");
  await user.button("Remove it").dblclick();
  assert.deepEqual(
    await user.palette(),
    renamed.filter((chip) => !chip.startsWith("cat")),
  );
  assert.equal(await user.headline(), `${SET.match(/cat/g).length} edges still to enter`);
});

visit(
  "the palette has the open case's names, and a colour in a name is used",
  "cubes",
  async (user, page) => {
    await user.type("1\nlemon ash ash ash ash dark-red-2\n1\nplum oak elm fir yew lemon\n0\n");
    const first = await user.palette();
    assert.ok(first.includes("dark-red-2 rgb(139, 0, 0)"));
    assert.match(first[1], /^ash .*gradient/);
    await page.getByLabel("Case", { exact: true }).fill("2");
    const second = await user.palette();
    assert.equal(second.length, 6);
    assert.ok(second.includes(first[0]));
    await user.button("Rename the chosen one in this case only").waitFor();
  },
);

visit(
  "the main buttons stay in reach with large text",
  "tiles",
  async (user, page) => {
    await page.evaluate(() => (document.documentElement.style.fontSize = "24px"));
    for (const name of [
      "Solve",
      "One at a time",
      "Next card",
      "It does not fit",
      "This card is right",
      "Menu",
    ]) {
      await user.tap(name);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    }
  },
  PHONE,
);

visit(
  "a long name keeps its half, and reasons have no backticks",
  "tiles",
  async (user, page) => {
    await user.type(
      'board: 2x1\nborder: 0\n0, green turtle head, 0, 0\n0, green turtle head, 0, 0\npair: "green turtle head" "green turtle tail"\n',
    );
    const words = await user
      .button(/^Card 1, right/)
      .locator("text")
      .allTextContents();
    assert.deepEqual(words, ["green turtle", "head"]);
    await user.press("Solve");
    await user.unfold("Why there is none");
    await user.sees("every edge inside needs a partner");
    assert.doesNotMatch(await page.locator("main").innerText(), /`|\+--/);
  },
  PHONE,
);

visit(
  "the cubes' plan is drawn at a size that can be read",
  "cubes",
  async (user, page) => {
    await user.press("Solve");
    assert.ok((await page.locator(".answer .face").first().boundingBox()).height > 50);
    await user.sees(/Repaint the \w+ face from/);
  },
  PHONE,
);

visit(
  "a hopeless puzzle offers the best board where the user is",
  "tiles",
  async (user) => {
    await user.load({ text: endless(), isEndless: true });
    await user.button("Best board").tap();
    await user.sees(/of 264 seams agree/);
  },
  PHONE,
);
