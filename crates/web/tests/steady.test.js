// Nothing moves under a finger, and all can be read on a phone.

import assert from "node:assert/strict";
import { PHONE, SET, command, endless, visit } from "./harness.js";

const PICTURES = ["fox", "cat", "dog", "owl"];
const SIDES = ["top", "right", "bottom", "left"];

visit(
  "a whole puzzle is entered by touch, at places that are measured once",
  "tiles",
  async (user, page) => {
    await user.press("Start afresh");
    for (const name of PICTURES) await user.add(name);
    await user.scrollToLast(".editor .piece");
    const cards = SET.trim()
      .split("\n")
      .map((line) => line.split(", "));
    const taps = [];
    for (const [piece, labels] of cards.entries()) {
      for (const [side, label] of labels.entries()) {
        const [picture, half] = label.split(" ");
        const edge = await user.spot(new RegExp(`^Piece ${piece}, ${SIDES[side]}:`));
        taps.push(await user.spot(new RegExp(`^${picture}`)), edge, ...(half === "tail" ? [edge] : []));
      }
    }
    const [scrolled, palette] = [await page.evaluate(() => scrollY), await user.palette()];
    assert.ok(scrolled > 100);
    for (const [x, y] of taps) {
      await page.touchscreen.tap(x, y);
      await user.settled();
    }
    assert.equal(
      command(["tiles", "--clean"], await user.text()).split("clockwise\n")[1],
      command(["tiles", "--clean"], SET).split("clockwise\n")[1],
    );
    assert.deepEqual([await page.evaluate(() => scrollY), await user.palette()], [scrolled, palette]);
    assert.equal(await user.headline(), "✓ Solved");
  },
  PHONE,
);

visit(
  "the text box stays put while keys make and mend errors, and folds stay open",
  "tiles",
  async (user, page) => {
    await page.getByText("As JSON").click();
    await user.press("Text");
    await user.box.click();
    await page.keyboard.press("Control+End");
    const box = await user.box.boundingBox();
    for (const key of ["x", ",", "y", "Backspace", "Backspace", "Backspace"]) {
      await page.keyboard.press(key);
      await user.settled();
      assert.deepEqual(await user.box.boundingBox(), box);
    }
    assert.equal(await user.text(), SET);
    assert.ok(await page.getByLabel("JSON").isVisible());
  },
  PHONE,
);

visit(
  "a picture keeps its place and colour, is renamed and removed, and an edge is cleared",
  "tiles",
  async (user, page) => {
    const before = await user.palette();
    await user.press("owl");
    await user.press(/^Piece 0, top/);
    await page.getByLabel("Another picture").fill("hen");
    await user.press("Rename the chosen one");
    assert.deepEqual(
      await user.palette(),
      before.map((chip) => chip.replace("owl", "hen")),
    );
    await user.press("Clear");
    await user.press("Piece 0, top: hen head");
    assert.equal(await user.headline(), "1 edge still to enter");
    await user.press("cat");
    await user.button("Remove it").dblclick();
    assert.deepEqual(
      await user.palette(),
      before.map((chip) => chip.replace("owl", "hen")).filter((chip) => !chip.startsWith("cat")),
    );
    assert.equal(await user.headline(), `${SET.match(/cat/g).length + 1} edges still to enter`);
  },
);

visit("a colour is the same in every case, and one in a name is used", "cubes", async (user, page) => {
  await user.type("1\nlemon ash ash ash ash dark-red-2\n1\nplum oak elm fir yew lemon\n0\n");
  const first = await user.palette();
  await page.getByLabel("Case", { exact: true }).fill("2");
  const second = await user.palette();
  assert.deepEqual(second.slice(0, first.length), first);
  assert.ok(first.includes("dark-red-2 rgb(139, 0, 0)"));
  const lemon = await user.button("Cube 1, back: lemon").evaluate((face) => face.style.background);
  assert.ok(first.includes(`lemon ${lemon}`));
});

for (const size of [16, 24]) {
  visit(
    `the palette, the last card, Undo and the answer fit a small screen, with text of ${size} px`,
    "tiles",
    async (user, page) => {
      await page.evaluate((size) => (document.documentElement.style.fontSize = `${size}px`), size);
      await user.scrollToLast(".editor .piece");
      for (const name of ["fox", "owl", /^Piece 8, top/, /^Piece 8, bottom/, "Undo", "Solved"])
        assert.ok(await user.isInReach(name), String(name));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
    { ...PHONE, viewport: { width: 360, height: 640 } },
  );
}

visit(
  "a long name keeps its half, and reasons have no backticks",
  "tiles",
  async (user, page) => {
    await user.type(
      'board: 2x1\nborder: 0\n0, green turtle head, 0, 0\n0, green turtle head, 0, 0\npair: "green turtle head" "green turtle tail"\n',
    );
    assert.deepEqual(
      await user
        .button(/^Piece 0, right/)
        .locator("text")
        .allTextContents(),
      ["green turtle", "head"],
    );
    await user.sees("every edge inside needs a partner");
    assert.doesNotMatch(await page.locator("main").innerText(), /`|\+--/);
  },
  PHONE,
);

visit(
  "the cubes' plan is drawn at a size that can be read",
  "cubes",
  async (user, page) => {
    assert.ok((await page.locator(".answer .face").first().boundingBox()).height > 50);
    await user.sees(/Repaint the \w+ face from/);
  },
  PHONE,
);

visit(
  "a hopeless puzzle offers the best board where the user is",
  "tiles",
  async (user, page) => {
    await page.setInputFiles("input[type=file]", {
      name: "hard.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(endless()),
    });
    await user.button("Look for the best board").waitFor();
    assert.ok(await user.isInReach("Look for the best board"));
    await user.button("Look for the best board").tap();
    await user.sees(/of 264 seams agree/);
  },
  PHONE,
);
