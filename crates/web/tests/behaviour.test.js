// What holds in every part: stopping, memory, faults, users' text, and access for all.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PAGE, PHONE, SET, blankPage, command, visit } from "./harness.js";

visit("Stop keeps the count so far", "tiles", async (user) => {
  const pieces = Array.from({ length: 36 }, (_, n) =>
    [27, 9, 3, 1].map((power) => 1 + (Math.floor((n * 2) / power) % 3)).join(" "),
  );
  await user.type(pieces.join("\n"));
  await user.unfold("Other solutions");
  await user.button("Count").click();
  await user.sees(/At least [1-9]/);
  await user.press("Stop");
  await user.sees(/^At least .* \(stopped\)/);
});

visit("work survives a reload, undoes, and travels in a link", "cubes", async (user, page) => {
  const example = await user.text();
  const text = "1\n1+1 100% a&b c=d é 🐢\n0\n";
  await user.type(text);
  await user.press("Undo");
  assert.equal(await user.text(), example);
  await user.press("Redo");
  await user.reload();
  assert.equal(await user.text(), text);
  await user.press("Link");
  await user.sees("works only on this device");
  const link = await user.link();
  await user.press("New");
  await user.press("Try an example");
  await user.press("tiles");
  await page.goto(link);
  await user.button("Cube 1, back: 🐢").waitFor();
  assert.equal(await user.text(), text);
});

visit("links and files past the limits are refused", "tiles", async (user, page) => {
  const before = await user.text();
  await page.goto(`${PAGE}#part=tiles&text=${"1".repeat(100_001)}`);
  await user.sees("That link is too long");
  await page.setInputFiles("input[type=file]", {
    name: "big.txt",
    mimeType: "text/plain",
    buffer: Buffer.alloc(2_000_001, "1"),
  });
  await user.sees("files of up to 2 MB");
  assert.equal(await user.text(), before);
  await user.load({ text: "1 1 1 1\n".repeat(1089) });
  await user.sees(/1,?024/);
});

const HOSTILE = ["<img/src=x/onerror=alert(1)>", "</text><script>alert(1)</script>", 'a"b', "&amp;"];
const quoted = HOSTILE.map((label) => `"${label.replaceAll('"', '""')}"`).join(" ");

for (const [part, text] of [
  ["tiles", quoted],
  ["make", quoted],
  ["cubes", `1\n${quoted} x y\n0`],
]) {
  visit(`labels from a link stay text in ${part}`, part, async (user, page) => {
    await user.follow({ part, text });
    if (part === "tiles") await user.press("Show all");
    const drawing =
      part === "make" ? await user.download("Download page 1") : await user.download("Download the drawing");
    assert.doesNotMatch(drawing, /<script|<img/);
    assert.equal(await page.locator("main script, main img:not([src^='data:image/svg'])").count(), 0);
    if (part === "make") return;
    await user.press(HOSTILE[1]);
    if (part === "cubes") await user.press(/^Cube 1, front/);
    assert.ok(command([part, "--json"], await user.text()).includes(JSON.stringify(HOSTILE[1])));
  });
}

visit("the keyboard alone edits a card, and keeps its place", "hexagon", async (user, page) => {
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? "");
  for (let tabs = 0; tabs < 40 && !(await focused()).startsWith("Piece 0"); tabs++)
    await page.keyboard.press("Tab");
  const before = await user.text();
  await page.keyboard.press("Enter");
  await user.settled();
  assert.equal(await focused(), "Piece 0, top: 1");
  await page.keyboard.press("Control+z");
  assert.equal(await user.text(), before);
});

for (const [width, colorScheme] of [
  [360, "light"],
  [360, "dark"],
  [1280, "light"],
  [1280, "dark"],
]) {
  visit(
    `axe-core finds nothing at ${width} pixels, ${colorScheme}`,
    "tiles",
    async (user, page) => {
      await page.evaluate(axe.source);
      const examine = async (screen) => {
        const isOpen = () =>
          [...document.querySelectorAll("details")].every(
            (fold) => Object.assign(fold, { open: true }).children[1],
          );
        while (!(await page.evaluate(isOpen))) await page.waitForTimeout(20);
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${screen}: ${id}: ${nodes[0].html}`),
          [],
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, screen);
      };
      const through = async (...names) => {
        for (const name of names) {
          await user.press(name);
          await examine(name);
        }
      };
      const goTo = async (part) => {
        await user.follow({ part });
        await examine(part);
      };
      await examine("the start");
      await through("Tap the cards in", "Enter the cards");
      await user.follow({
        part: "tiles",
        text: SET.replace("fox head, fox tail, owl", "fox haed, fox tail, owl"),
      });
      await examine("a typo");
      await through("Yes", "One at a time", "Show all", "It does not fit");
      await user.tool("Text");
      await user.box.fill("1 2");
      await user.tool("Link");
      await examine("an error");
      await user.press("Close");
      await user.tool("New");
      await examine("recent work");
      for (const part of ["cubes", "hexagon", "tower"]) {
        await goTo(part);
        await through("Try an example", part === "cubes" ? "2 Repaint" : /^[23] (Lay|Stack)/);
      }
      await through("One at a time", "Show all", "It does not fit");
      await goTo("make");
      await through("2 Print");
    },
    { viewport: { width, height: 800 }, colorScheme, staysAtStart: true },
  );
}

visit("the keyboard alone enters an edge, and goes on to the next", "tiles", async (user, page) => {
  await user.button("owl tail").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  assert.match(await user.text(), /^"owl tail" "owl tail"/m);
});

visit(
  "the browser's Back goes back a step, and a reload stays on it",
  "tiles",
  async (user, page) => {
    await user.tap("Solve");
    await user.tap("One at a time");
    await user.tap("It does not fit");
    await user.reload();
    for (const title of ["Is this card like yours?", "Step 1 of 9", "What is on the marked side?"]) {
      await page.getByRole("heading", { name: title }).waitFor();
      await page.goBack();
    }
    await user.button("Tap the cards in").waitFor();
  },
  PHONE,
);

test("a browser that is too old is told what it lacks", async () => {
  const page = await blankPage();
  await page.addInitScript(() => delete window.DecompressionStream);
  await page.goto(PAGE);
  assert.match(await page.getByRole("alert").textContent(), /Firefox 113.*cannot unpack/);
});
