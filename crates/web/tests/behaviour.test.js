// What holds in every part: stopping, memory, faults, users' text, and access for all.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PAGE, PARTS, SET, blankPage, command, visit } from "./harness.js";

visit("Stop keeps the count so far", "tiles", async (user) => {
  const pieces = Array.from({ length: 36 }, (_, n) =>
    [27, 9, 3, 1].map((power) => 1 + (Math.floor((n * 2) / power) % 3)).join(" "),
  );
  await user.type(pieces.join("\n"));
  await user.button("Count").click();
  await user.sees(/At least [1-9]/);
  await user.press("Stop");
  assert.match(await user.status.textContent(), /^At least .* \(stopped\)/);
});

visit("work survives a reload, undoes, and travels in a link", "cubes", async (user, page) => {
  const [example, text] = [await user.box.inputValue(), "1\n1+1 100% a&b c=d é 🐢\n0\n"];
  await user.type(text);
  await user.press("Undo");
  assert.equal(await user.box.inputValue(), example);
  await user.press("Redo");
  await user.reload();
  assert.equal(await user.box.inputValue(), text);
  await user.press("Link");
  const link = await page.getByLabel("Link").inputValue();
  await user.press("Example");
  await user.press("tiles");
  await page.goto(link);
  await user.button("Cube 1, back: 🐢").waitFor();
  assert.equal(await user.box.inputValue(), text);
});

visit("links and files past the limits are refused", "tiles", async (user, page) => {
  const before = await user.box.inputValue();
  await page.goto(`${PAGE}#part=tiles&text=${"1".repeat(100_001)}`);
  await user.sees("That link is too long");
  await page.setInputFiles("input[type=file]", {
    name: "big.txt",
    mimeType: "text/plain",
    buffer: Buffer.alloc(2_000_001, "1"),
  });
  await user.sees("files of up to 2 MB");
  assert.equal(await user.box.inputValue(), before);
  await user.load({
    name: "many.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("1 1 1 1\n".repeat(1089)),
  });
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
    await page.goto(`${PAGE}#${new URLSearchParams({ part, text })}`);
    await page.waitForFunction(() => document.querySelector("textarea.source").value.includes("alert"));
    await user.settled();
    const drawing =
      part === "make" ? await user.download("Download page 1") : await user.download("Download the drawing");
    assert.doesNotMatch(drawing, /<script|<img/);
    assert.equal(await page.locator("main script, main img:not([src^='data:image/svg'])").count(), 0);
    if (part === "make") return;
    await user.press(HOSTILE[2]);
    await user.press(part === "tiles" ? /^Piece 0, top/ : /^Cube 1, front/);
    assert.ok(command([part, "--json"], await user.box.inputValue()).includes(JSON.stringify(HOSTILE[1])));
  });
}

visit("the keyboard alone edits a card, and keeps its place", "hexagon", async (user, page) => {
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? "");
  for (let tabs = 0; tabs < 40 && !(await focused()).startsWith("Piece 0"); tabs++)
    await page.keyboard.press("Tab");
  const before = await user.box.inputValue();
  await page.keyboard.press("Enter");
  await user.settled();
  assert.equal(await focused(), "Piece 0, top: 1");
  await page.keyboard.press("Control+z");
  assert.equal(await user.box.inputValue(), before);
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
        await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${screen}: ${id}: ${nodes[0].html}`),
          [],
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, screen);
      };
      await user.type(SET.replace("fox head, fox tail, owl head", "fox haed, fox tail, owl head"));
      await user.button("Yes").waitFor();
      await examine("a typo");
      await user.type("1 2 3");
      await user.type("1 2");
      await user.press("Text");
      await user.press("Link");
      await examine("an error");
      await user.press("Example");
      await user.press("Cards");
      for (const part of PARTS) {
        await user.press(part);
        await examine(part);
      }
    },
    { viewport: { width, height: 800 }, colorScheme },
  );
}

visit("the keyboard alone removes a cube and reaches the answer", "cubes", async (user, page) => {
  await user.button("Remove Cube 1").focus();
  await page.keyboard.press("Enter");
  await user.settled();
  for (let tabs = 0; tabs < 60 && !(await page.evaluate(() => document.activeElement.title)); tabs++)
    await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.match(await page.evaluate(() => document.activeElement.outerHTML), /^<h3.*Repaint/);
  assert.match(await user.text(), /^2\n/);
});

test("a browser that is too old is told what it lacks", async () => {
  const page = await blankPage();
  await page.addInitScript(() => delete window.DecompressionStream);
  await page.goto(PAGE);
  assert.match(await page.getByRole("alert").textContent(), /Firefox 113.*cannot unpack/);
});
