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
  assert.equal(await user.shown("Output"), "6\n");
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
    assert.match(await user.box.inputValue(), /^1\n4 2 3 1 5 6 1 2 3/);
  },
);

visit("any board can be chosen, and a smaller one loses no card", "tiles", async (user, page) => {
  const count = async () => command(["tiles", "--count"], await user.text());
  await page.getByLabel("Down", { exact: true }).selectOption({ label: "2" });
  await user.reload();
  await page.getByLabel("Across").selectOption({ label: "13" });
  assert.equal(await user.headline(), `${(26 - 9) * 4} edges still to enter`);
  await page.getByLabel("Board", { exact: true }).selectOption({ label: "Hexagons in a hexagon" });
  await page.getByLabel("Side", { exact: true }).selectOption({ label: "7" });
  assert.match(await user.text(), /^board: hexagon:7\n/);
  await page.getByLabel("Board", { exact: true }).selectOption({ label: "Squares" });
  assert.equal(await count(), command(["tiles", "--count"], SET));
});

visit("hints come one card at a time, and solutions one after another", "tiles", async (user, page) => {
  await user.type("board: 2x1\n1 2 3 4\n1 2 5 6\n");
  await user.press("Step through");
  const first = await user.shown("JSON");
  await user.press("Next solution");
  await user.sees("Solution 2 of 2");
  assert.notEqual(await user.shown("JSON"), first);
  await page.getByLabel("One card at a time").check();
  await user.press("Next card");
  await page.getByAltText("The board, 1 of 2 laid").waitFor();
  assert.match(await page.locator(".step").textContent(), /^Row 0, column 0: piece \d .*turn/);
});

visit("what was assumed can be changed and pinned", "tiles", async (user, page) => {
  await user.press("Change it");
  await page.getByLabel("What fits").selectOption({ label: "Equal labels" });
  await user.settled();
  await user.press("That is right");
  assert.match(await user.box.inputValue(), /^board: 3x3\n.*\nmatch: same\n/s);
});

visit("a dropped file opens", "tiles", async (user, page) => {
  const text = readFileSync(inRepository("fixtures/tiles/seven-hexagons.txt"), "utf8");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "cards.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);
  await user.button(/^Piece 6, upper left/).waitFor();
  assert.equal(await user.download("Download"), text);
});

visit("a frame, spare cards and a uniform border are entered without typing", "tiles", async (user, page) => {
  await user.type("board: 2x1\nmatch: same\na b c d\nb a a a\n");
  await page.getByText("Rules", { exact: true }).click();
  await page.getByLabel("There is a printed frame").check();
  await user.press("d");
  await user.press("Frame, edge 0: blank");
  assert.match(await user.text(), /^frame: d \. \. \. \. \.$/m);
  assert.equal(await user.headline(), "✓ Solved");
  await page.getByLabel("Spare cards").fill("1");
  for (const side of ["top", "right", "bottom", "left"]) await user.press(`Piece 2, ${side}: blank`);
  assert.match(await user.download("Download the drawing"), /Left over: piece/);
  await page.getByLabel("On the rim").selectOption({ label: "Any one picture all round" });
  assert.equal(await user.headline(), "✕ No solution");
  await user.press("Start afresh");
  assert.doesNotMatch(await user.text(), /frame|spare|uniform/);
});

visit("a tower is painted, hinted, explained, designed and printed", "tower", async (user, page) => {
  const sides = () => page.locator(".sides td").allTextContents();
  const commanded = async () =>
    JSON.parse(command(["tower", "--json"], await user.text())).poses.flatMap((pose) => pose.sides);
  assert.deepEqual(await sides(), await commanded());
  await user.press("Count");
  await user.sees("1 distinct solution, in 8 pictures");
  await page.getByText("The graph method").click();
  assert.equal(await page.locator("details img").count(), 3);

  await page.getByLabel("One cube at a time").check();
  await user.press("Next hint");
  assert.deepEqual(await sides(), [...(await commanded()).slice(0, 4), ...Array(12).fill("?")]);
  assert.equal(await page.locator("details img").count(), 1);

  await user.press("Add a cube");
  assert.equal(await user.headline(), "✕ No solution");
  await user.sees("needs 5 different colours");
  await user.press("Remove Cube 1");
  await user.press("Cube 1, front: yellow");
  assert.match(await user.text(), /^faces: .*\nred green red blue green blue\n/);

  await page.getByLabel("Cubes in a new set").fill("5");
  await user.press("Design a set");
  await user.button(/^Cube 5, top/).waitFor();
  assert.equal(command(["tower", "--count"], await user.text()), "pictures: 8\ndistinct: 1\n");
  await user.press("Print the nets");
  assert.equal(await user.headline(), "✓ Ready to print");
  assert.match(await user.download("Download page 1"), /stack the cubes/);
  assert.match(await user.download("Download answer key"), /Cube 5/);
});
