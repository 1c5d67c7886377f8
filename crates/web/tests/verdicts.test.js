// A tick means success, there is always a way out, and a wrong entry is found.

import assert from "node:assert/strict";
import { PAGE, PHONE, SET, command, dice, visit } from "./harness.js";

const selected = (user) => user.box.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));

visit("a typo in a late case gets no tick, and its output says that it is short", "cubes", async (user) => {
  const buffer = Buffer.from(`${"1\na a a a a a\n".repeat(1999)}1\na a a\n0\n`);
  await user.load({ name: "long.in", mimeType: "text/plain", buffer });
  assert.match(await user.headline(), /^✕ An error after case 1,999/);
  assert.equal(await user.download("Download only 1,999 answers"), "0\n".repeat(1999));
  await user.press("Show line 4000");
  assert.ok(await user.box.evaluate((box) => box.scrollTop > 0.9 * box.scrollHeight));
});

visit("a stopped run gets no tick either", "cubes", async (user, page) => {
  const roll = dice(5);
  const hard = Array.from({ length: 12_000 }, () =>
    Array.from({ length: 6 }, () => `c${roll(48)}`).join(" "),
  );
  await page.setInputFiles("input[type=file]", {
    name: "hard.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(`1\na a a a a a\n12000\n${hard.join("\n")}\n0\n`),
  });
  await user.sees("it has 1 answer");
  await user.press("Stop");
  assert.match(await user.headline(), /^Case 1: .*the output was stopped$/);
});

visit("blank cards are never solved, and Start afresh drops every rule", "tiles", async (user) => {
  await user.type("board: 2x1\nno-turn: yes\nflip: yes\nborder: 0\nhint: 0 0 0\n0 1 0 0\n0 0 0 1\n");
  await user.press("Start afresh");
  assert.equal(await user.text(), "board: 2x1\nmatch: same\nborder: none\n? ? ? ?\n? ? ? ?\n");
  for (const task of ["Solve", "Count", "Best board"]) {
    await user.press(task);
    assert.equal(await user.headline(), "8 edges still to enter");
  }
});

visit("no control makes a text that is refused", "tiles", async (user, page) => {
  await user.press(/^Piece 0, top/);
  await page.getByText("Rules", { exact: true }).click();
  for (const menu of ["What fits", "On the rim", "The text lists sides as"]) {
    for (const index of [3, 2, 0, 1]) {
      await page.getByLabel(menu).selectOption({ index });
      assert.doesNotMatch(await user.headline(), /error/, `${menu} ${index}`);
    }
  }
  await page.getByLabel("New pictures have").uncheck();
  for (const [part, place] of [
    ["tiles", /^Piece 0, top/],
    ["cubes", /^Cube 1, front/],
  ]) {
    await user.press(part);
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
      await user.press(place);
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
  await user.press("Piece 0, right: A2");
  assert.match(await user.text(), /\nA1 A1 B1 B2\n/);
});

visit(
  "a misspelled label comes first, is shown in the text, and is mended with a tap",
  "tiles",
  async (user, page) => {
    const lines = SET.split("\n");
    lines[4] = lines[4].replace("owl tail", "owl tale");
    lines[6] = lines[6].replace("fox tail", "fox head");
    await page.goto(`${PAGE}#${new URLSearchParams({ part: "tiles", text: lines.join("\n") })}`);
    await user.sees("stands once and fits nothing");
    await user.settled();
    assert.match(
      await page.locator(".answer > .warning, .answer > .check, .answer > details").first().textContent(),
      /owl tale/,
    );
    await user.press("Show line 5");
    assert.equal(await selected(user), "owl tale");
    const { y, height } = await user.box.boundingBox();
    assert.ok(y >= 0 && y + height <= 720);

    await user.type(SET.replace("fox head, fox tail, owl head", "fox haed, fox tail, owl head"));
    await user.press("No, fox head");
    assert.equal(await user.headline(), "✓ Solved");
  },
  PHONE,
);

/** The set with one edge as its other half. */
function mistyped(edge) {
  let at = 0;
  return SET.replace(/head|tail/g, (half) => (at++ !== edge ? half : half === "head" ? "tail" : "head"));
}

const labels = (text) => command(["tiles", "--clean"], text).match(/"[^"]*"/g);
const EDGES = [...Array(36).keys()];

/** Answers the page's questions from the real cards, until one finds the wrong edge or none is left. */
async function checkCards(user) {
  while (await user.button("Yes").count()) {
    const piece = Number((await user.page.locator(".check figcaption").textContent()).split(" ")[1]);
    const [, side, shown] = /its (\w+) edge really show (.*)\?/.exec(
      await user.page.locator(".question").textContent(),
    );
    const real = SET.split("\n")[piece].split(", ")[["top", "right", "bottom", "left"].indexOf(side)];
    await user.press(shown === real ? "Yes" : `No, ${real}`);
  }
}

visit("the check leads to a head that was entered for a tail", "tiles", async (user) => {
  const unsolvable = EDGES.map(mistyped).filter((text) => command(["tiles"], text).startsWith("No solution"));
  assert.equal(unsolvable.length, 17);
  for (const text of unsolvable.filter((_, at) => at % 6 === 0)) {
    await user.type(text);
    await checkCards(user);
    assert.deepEqual(labels(await user.text()).slice(-36), labels(SET));
  }
});

visit("a hint that does not fit leads to the wrong edge", "tiles", async (user, page) => {
  // The wrong edge must lie inside the layout, or the real cards follow it all the same.
  const misleads = (edge) => {
    const laid = JSON.parse(command(["tiles", "--json"], mistyped(edge))).placements.find(
      ({ piece }) => piece === edge >> 2,
    );
    return laid && ![laid.row === 0, laid.col === 2, laid.row === 2, laid.col === 0][(edge + laid.turn) % 4];
  };
  const text = mistyped(EDGES.find(misleads));
  await user.type(text);
  await page.getByLabel("One card at a time").check();
  await user.press("Next card");
  while ((await user.text()) === text) {
    await user.press("Next card");
    await user.press("This does not fit");
    await checkCards(user);
  }
  assert.deepEqual(labels(await user.text()).slice(-36), labels(SET));
});
