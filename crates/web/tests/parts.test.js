// Each part, as its users work it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SET, command, inRepository, visit } from "./harness.js";

visit("cubes are painted, added, removed and turned", "cubes", async (user, page) => {
  await user.type("2\na a a a a a\na a a a a b\n0\n");
  assert.equal(await user.headline(), "✓ Repaint 1 face");
  await user.press("Cube 2, back: b");
  assert.equal(await user.headline(), "✓ The cubes are alike already");
  await user.add("light blue");
  await user.press("Add a cube");
  await user.press("Remove Cube 1");
  assert.equal(await user.output(), "6\n");
  await page.getByText("The 24 rotations").click();
  await user.sees("6 × 4 = 24");
  assert.equal(await page.locator(".step").textContent(), "Leave it as it lies.");
  const poses = new Set();
  for (let step = 0; step < 24; step++) {
    if (step > 0) await user.press("Next rotation");
    poses.add(
      await page
        .locator(".rotations .solid")
        .last()
        .evaluate((solid) => solid.style.transform),
    );
  }
  assert.match(
    await page.locator(".step").textContent(),
    /its \w+ face is in front and its back face on top/,
  );
  assert.equal(poses.size, 24);
});

visit(
  "an edit of a hexagon swaps two edges, and a broken ring shows how far it gets",
  "hexagon",
  async (user) => {
    await user.type(`1\n${"1 2 3 4 5 6 ".repeat(7)}`);
    await user.sees("No solution");
    assert.match(await user.download("Download the drawing"), /of 7 pieces laid/);
    await user.press("Piece 0, bottom: 4");
    assert.match(await user.text(), /^1\n4 2 3 1 5 6 1 2 3/);
  },
);

visit("any board can be chosen, and a smaller one loses no card", "tiles", async (user, page) => {
  const count = async () => command(["tiles", "--count"], await user.text());
  await user.unfold("Rules");
  await page.getByLabel("Down", { exact: true }).selectOption({ label: "2" });
  await user.reload();
  await user.unfold("Rules");
  await page.getByLabel("Across").selectOption({ label: "13" });
  assert.equal(await user.headline(), `${(26 - 9) * 4} edges still to enter`);
  await page.getByLabel("Board", { exact: true }).selectOption({ label: "Hexagons in a hexagon" });
  await page.getByLabel("Side", { exact: true }).selectOption({ label: "7" });
  assert.match(await user.text(), /^board: hexagon:7\n/);
  await page.getByLabel("Board", { exact: true }).selectOption({ label: "Squares" });
  assert.equal(await count(), command(["tiles", "--count"], SET));
});

visit("solutions come one after another, and a count leaves the hints alone", "tiles", async (user, page) => {
  const board = () => page.locator(".answer .board").innerHTML();
  await user.type("board: 2x1\n1 2 3 4\n1 2 5 6\n");
  const first = await user.json();
  await user.unfold("Other solutions");
  await user.press("Step through");
  await user.press("Next solution");
  await user.sees("Solution 2 of 2");
  assert.notEqual(await user.json(), first);
  await user.press("One at a time");
  const hinted = await board();
  await user.press("Count");
  await user.sees("2 distinct solutions");
  assert.equal(await board(), hinted);
});

visit("what was assumed can be changed and pinned", "tiles", async (user) => {
  await user.type(SET);
  await user.press("Change it");
  await user.press("Whole, as colours");
  assert.match(await user.text(), /^board: 3x3\nmatch: same\n/);
  await user.press("Cut in halves");
  assert.equal(command(["tiles", "--count"], await user.text()), command(["tiles", "--count"], SET));
});

visit("a dropped file opens", "tiles", async (user, page) => {
  const text = readFileSync(inRepository("fixtures/tiles/seven-hexagons.txt"), "utf8");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "cards.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);
  await user.button(/^Card 1, upper left/).waitFor();
  assert.equal(await user.download("Download"), text);
});

visit("a frame, spare cards and a uniform border are entered without typing", "tiles", async (user, page) => {
  await user.type("board: 2x1\nmatch: same\na b c d\nb a a a\n");
  await user.unfold("Rules");
  const frame = page.getByLabel("There is a printed frame");
  await frame.check();
  assert.equal(await user.headline(), "6 edges still to enter");
  for (const label of ["d", ...Array(5).fill("nothing")]) await user.press(label);
  await frame.uncheck();
  await frame.check();
  assert.match(await user.text(), /^frame: d \. \. \. \. \.$/m);
  assert.equal(await user.headline(), "✓ Solved");
  await page.getByLabel("Spare cards").fill("1");
  await user.press("Next blank");
  for (let side = 0; side < 4; side++) await user.press("d");
  await user.press("Show all");
  assert.match(await user.download("Download the drawing"), /Left over: /);
  await page.getByLabel("On the rim").selectOption({ label: "Any one picture all round" });
  assert.equal(await user.headline(), "✕ No solution");
  for (const name of ["New", "Tap the cards in", "Enter the cards"]) await user.press(name);
  assert.doesNotMatch(await user.text(), /frame|spare|uniform/);
});

visit("a tower is hinted, explained, edited, designed and printed", "tower", async (user, page) => {
  const sides = () => page.locator(".sides td").allTextContents();
  const commanded = async () =>
    JSON.parse(command(["tower", "--json"], await user.text())).poses.flatMap((pose) => pose.sides);
  assert.deepEqual(await sides(), Array(16).fill("?"));
  await user.press("One at a time");
  assert.deepEqual(await sides(), [...(await commanded()).slice(0, 4), ...Array(12).fill("?")]);
  await user.unfold("The graph method");
  await user.sees("they give the whole stack away");
  assert.equal(await page.locator("details img").count(), 1);
  await user.press("Show them");
  assert.equal(await page.locator("details img").count(), 3);
  assert.deepEqual(await sides(), await commanded());
  await user.unfold("Other solutions");
  await user.press("Count");
  await user.sees(/1 distinct solution, in 8 pictures/);

  await user.unfold("All cubes, and their colours");
  await user.press("Add a cube");
  await user.press("Next blank");
  for (let face = 0; face < 6; face++) await page.locator(".editor .chips button").first().click();
  assert.equal(await user.headline(), "✕ No solution");
  await user.sees(/smallest obstacle/);

  await user.unfold("Design or print a set");
  await page.getByLabel("Cubes in a new set").fill("5");
  await user.press("Design a set");
  await user.sees("The cubes stack");
  assert.match(command(["tower", "--count"], await user.text()), /^pictures: 8\ndistinct: 1\n/);
  await user.press("Print the nets");
  assert.equal(await user.headline(), "✓ Ready to print");
  assert.ok(await user.spot("Print"));
  assert.match(await user.download("Download page 1"), /stack the cubes/);
  assert.match(await user.download("Download answer key"), /Cube 5/);
});

visit("the page steps through a tower's stacks, as the command lists them", "tower", async (user, page) => {
  const text = "faces: front,right,top,bottom,left,back\na b c a b c\nb c a c d d\n";
  const stacks = command(["tower", "--all", "--json"], text).trimEnd().split("\n");
  assert.ok(stacks.length > 2);
  await user.follow({ part: "tower", text });
  await user.press("Show all");
  await user.unfold("Other solutions");
  await user.press("Step through");
  await user.press("Next solution");
  const listed = stacks.map((stack) => JSON.parse(stack).poses.flatMap((pose) => pose.sides));
  const first = Number(/\d+/.exec(await page.getByText(/^Solution \d+ of 11$/).textContent())) - 1;
  for (const sides of listed.slice(first, first + 3)) {
    assert.deepEqual(await page.locator(".sides td").allTextContents(), sides);
    await user.press("Next solution");
  }
});

visit("the check of a tower begins with the cubes of its obstacle", "tower", async (user, page) => {
  const text =
    "faces: front,right,top,bottom,left,back\na a a a a a\nb b b b b b\nc c c c c c\nb b b b b b\n";
  await user.follow({ part: "tower", text });
  for (const cube of [2, 4, 1, 3]) {
    assert.equal(await page.locator(".answer .in-hand .net b").textContent(), `Cube ${cube}`);
    await user.press("This cube is right");
  }
  await user.sees("this set cannot be stacked");
});
