// Make: designs in the maker's words, and what is on the paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { PHONE, blankPage, command, visit } from "./harness.js";

const files = (page) =>
  page
    .locator(".previews img")
    .evaluateAll((pages) => pages.map(({ src }) => decodeURIComponent(src.replace(/^.*?,/, ""))));

async function design(user, words, level = "Hard") {
  await user.page.getByLabel("Words or emoji").fill(words);
  await user.press(level);
  await user.press("Design a new one");
}

/** The text of each page that the browser prints. */
async function printed(page, format) {
  const input = await page.pdf({ format });
  return execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" }).split("\f").slice(0, -1);
}

const paste = (field, text) =>
  field.evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

/** Each label as the browser lays it out: its text, its size in points, and whether its ink is in its wedge. */
function readLabels() {
  const pen = document.createElement("canvas").getContext("2d");
  const corners = (line) => {
    const { fontFamily, fontSize } = getComputedStyle(line);
    [pen.font, pen.textAlign] = [`100px ${fontFamily}`, "center"];
    const [ink, scale] = [pen.measureText(line.textContent), parseFloat(fontSize) / 100];
    const y = line.y.baseVal[0].value;
    return [-ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight].flatMap((x) =>
      [-ink.actualBoundingBoxAscent, ink.actualBoundingBoxDescent].map(
        (down) => new DOMPoint(x * scale, y + down * scale),
      ),
    );
  };
  // A piece's number follows its circle, and a label its wedge and perhaps its emblem.
  const labels = [...document.querySelectorAll(".l")].filter(
    (label) => !label.previousElementSibling.matches("circle"),
  );
  return labels.map((label) => {
    let wedge = label.previousElementSibling;
    const emblem = wedge.matches("path, [fill=none]") ? wedge : null;
    if (emblem) wedge = wedge.previousElementSibling;
    const lines = [...label.querySelectorAll("text")];
    const toPiece = wedge.getScreenCTM().inverse().multiply(label.getScreenCTM());
    const points = lines.flatMap(corners).map((point) => {
      const spot = document.querySelector("svg").createSVGPoint();
      return Object.assign(spot, { x: point.x, y: point.y }).matrixTransform(toPiece);
    });
    const { a, b } = label.getScreenCTM();
    return {
      text: lines.map((line) => line.textContent).join(" "),
      points: parseFloat(label.getAttribute("font-size")) * Math.hypot(a, b) * 0.75,
      isInside: points.every((point) => wedge.isPointInFill(point) && !emblem?.isPointInFill(point)),
      fill: wedge.getAttribute("fill"),
    };
  });
}

const LISTS = [
  ["the Mediterranean Sea", "the Mediterranean diet", "éléphant", "熊猫"],
  ["photosynthesis", "Schmetterling", "Ångström", "大熊猫"],
  ["red fox", "red panda", "red deer", "🐋"],
];

for (const board of ["3x3", "triangle:3", "hexagon:2"]) {
  visit(`every word can be read on the board ${board}`, "make", async (user, page) => {
    const paper = await blankPage();
    for (const words of LISTS) {
      await user.type(
        command(["generate", "tiles", "--board", board, "--match", "halves", "--labels", words.join()]),
      );
      assert.equal(await user.headline(), "✓ Ready to print");
      const [labels, marks] = [[], new Set()];
      for (const file of await files(page)) {
        await paper.setContent(file);
        labels.push(
          ...(await paper
            .evaluate(readLabels)
            .then((found) => (/answer key/.test(file) && /lies like/.test(file) ? [] : found))),
        );
        marks.add(/Puzzle (\w{4}):/.exec(file)[1]);
      }
      assert.deepEqual(new Set(labels.map(({ text }) => text)), new Set(words));
      // Wedges do not overlap, so neither do labels that keep within theirs.
      assert.deepEqual(
        labels.filter(({ points, isInside }) => points < 8 || !isInside),
        [],
      );
      assert.equal(new Set(labels.map(({ fill }) => fill)).size, words.length);
      assert.equal(marks.size, 1);
    }
    await paper.close();
  });
}

visit("the list is shown as it was read, with the words that were left out", "make", async (user, page) => {
  await page.getByLabel("Across").selectOption({ label: "2" });
  await page.getByLabel("Down", { exact: true }).selectOption({ label: "2" });
  await page.getByLabel("Round the outside").selectOption({ index: 1 });
  await design(user, "猫，🐱🐶; none、3:00,#1,rim");
  const words = (name) => page.getByRole("note", { name }).locator("bdi").allTextContents();
  assert.deepEqual(await words("Read as"), ["猫", "🐱", "🐶", "none", "3:00", "#1", "rim"]);
  await user.sees(/No piece shows .*"rim"/);
  await user.sees("too small for three levels");
  assert.doesNotMatch(await user.text(), /rim head/);
  await page.getByLabel("Words or emoji").fill("te\u200ba, milk");
  assert.deepEqual(await words("Read as"), ["tea", "milk"]);
});

visit("the levels are apart and shown, and one that the words cannot reach says so", "make", async (user) => {
  await design(user, "a b c d", "Easy");
  const needed = /needs (\d+) words/.exec(await user.page.locator(".answer").textContent())[1];
  let below = 0;
  for (const level of ["Easy", "Medium", "Hard"]) {
    await design(user, [..."abcdefghijklmnopqrstuvwxyz"].slice(0, needed).join(), level);
    const { difficulty } = JSON.parse(command(["tiles", "--rate", "--json"], await user.text()));
    await user.sees(
      `Level reached: ${level.toLowerCase()}, with a difficulty of ${difficulty.toLocaleString("en")}`,
    );
    assert.ok(difficulty > 4 * below || (await user.page.getByText("too small").count()), level);
    below = difficulty;
  }
});

visit(
  "thirty pasted pairs are printed, each question once and with its answer",
  "make",
  async (user, page) => {
    const pairs = [2, 3, 4, 6, 8].flatMap((a) =>
      [3, 4, 6, 7, 8, 9].map((b) => [`(${a}×${b})`, `=${a * b}!`]),
    );
    await user.press("Questions and answers");
    const first = page.getByLabel("Question 1", { exact: true });
    await paste(first, "a\tb\nc\td\te\n");
    await user.sees("here is a third column");
    await paste(first, pairs.map((pair) => `${pair.join("\t")}\r\n`).join(""));
    await user.sees("a hexagon of 24 triangles");
    await page.getByLabel("Answer 30").fill("");
    await user.sees("has no answer");
    await page.getByLabel("Answer 30").fill("=72!");
    await page.getByLabel("Title").fill("Times tables");
    await user.press("Design a new one");
    await user.reload();
    assert.equal(await user.headline(), "✓ Ready to print");
    assert.match(command(["tiles", "--count"], await user.text()), /distinct: 1\n/);
    for (const format of ["A4", "Letter"]) {
      const pages = await printed(page, format);
      assert.equal(pages.length, (await files(page)).length);
      assert.ok(pages.every((text) => text.startsWith("Times tables")));
      const pieces = pages.filter((text) => !text.includes("answer key")).join("");
      assert.deepEqual(
        pieces
          .replace(/\s/g, "")
          .match(/\(\d×\d\)|=\d+!/g)
          .sort(),
        pairs.flat().sort(),
      );
    }
  },
  PHONE,
);

visit("a key says that it is one of several, and blank cards get none", "make", async (user, page) => {
  await user.type("board: 2x2\nborder: none\n1 1 2 2\n1 2 1 2\n2 2 2 1\n1 1 1 2\n");
  assert.equal(await user.headline(), "Several solutions, of which the key shows one");
  assert.match((await files(page)).at(-1), /one of several solutions/);
  await user.type("board: 2x1\nborder: none\n? ? ? ?\n? ? ? ?\n");
  assert.equal(await user.headline(), "Some edges are blank, so there is no answer key");
  assert.equal((await files(page)).length, 1);
  await page.getByLabel("Side in mm").fill("5");
  await user.sees("must be from 10 to 170");
});

for (const [part, pages] of [
  ["tiles", 1],
  ["hexagon", 2],
  ["tower", 2],
]) {
  visit(`the browser's own Print gives the pieces of ${part}`, part, async (user, page) => {
    const texts = await printed(page, "Letter");
    assert.equal(texts.length, pages);
    assert.ok(texts.every((text) => /^Puzzle \w{4}: \d/.test(text) && !text.includes("Undo")));
  });
}

visit(
  "a failed design keeps the last puzzle, and a reload or a link the same pages",
  "make",
  async (user, page) => {
    await design(user, "owl, bee, ant, cat, dog");
    const designed = await files(page);
    await design(user, "cat, cat");
    await user.sees("is given twice");
    assert.deepEqual(await files(page), designed);
    await page.getByLabel("What to print").selectOption({ label: "The case in Cubes" });
    await page.getByLabel("Side in mm").fill("25");
    await page.getByLabel("Low ink").check();
    await user.press("Medium");
    const look = async () => [
      await page.getByLabel("Words or emoji").inputValue(),
      await user.button("Medium").getAttribute("aria-pressed"),
      await files(page),
    ];
    const before = await look();
    await user.reload();
    assert.deepEqual(await look(), before);
    const link = await user.link();
    await page.evaluate(() => [localStorage, sessionStorage].forEach((shelf) => shelf.clear()));
    await page.goto("about:blank");
    await page.goto(link);
    await user.settled();
    assert.deepEqual(await look(), before);
  },
);

visit("ten cubes have numbered nets with tabs, and a whole key in low ink", "cubes", async (user, page) => {
  await user.type(
    command(["generate", "cubes", "--cases", "1", "--cubes", "10", "--kind", "random", "--colours", "6"]),
  );
  await user.press("make");
  await page.getByLabel("What to print").selectOption({ label: "The case in Cubes" });
  await page.getByLabel("Low ink").check();
  await user.settled();
  const all = await files(page);
  const [nets, key] = [false, true].map((isKey) =>
    all.filter((file) => /answer key/.test(file) === isKey).join(""),
  );
  assert.equal(nets.match(/class="tab"/g).length, 70);
  assert.deepEqual(
    [nets, key].map((text) => text.match(/>Cube \d+/g).length),
    [10, 10],
  );
  assert.deepEqual(new Set((nets + key).match(/(?<=<polygon[^>]*fill=")#\w+/g)), new Set(["#ffffff"]));
});

visit(
  "a designed puzzle is unique, and prints at its size with the key apart",
  "make",
  async (user, page) => {
    await design(user, "🐱, 🐶, sea lion, owl, bee");
    assert.match(await user.text(), /sea lion head/);
    assert.match(command(["tiles", "--count"], await user.text()), /distinct: 1\n/);
    await page.getByLabel("Side in mm").fill("80");
    await page.getByLabel("Low ink").check();
    await user.settled();
    const sheet = await user.download("Download page 1");
    const [, millimetres, pixels] = /width="([\d.]+)mm".*?viewBox="\S+ \S+ (\S+)/.exec(sheet);
    // The first drawing is the outline of the shape, and the last a piece.
    const piece = sheet.slice(sheet.lastIndexOf("scale("));
    const [, left, right] = /<polygon points="([\d.-]+),\S+ ([\d.-]+),[^>]*stroke-width="3"/.exec(piece);
    assert.equal(Math.round(((right - left) * /scale\((.*?)\)/.exec(piece)[1] * millimetres) / pixels), 80);
    assert.deepEqual(new Set(sheet.match(/(?<=<polygon[^>]*fill=")#\w+/g)), new Set(["#ffffff"]));
    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const { width, height } = await page.locator("#paper > svg").first().boundingBox();
    assert.deepEqual(
      [width, height].map((pixels) => Math.round((pixels * 25.4) / 96)),
      [190, 255],
    );
    for (const format of ["A4", "Letter"]) {
      assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 3 + 1);
    }
  },
);

visit("the other parts' puzzles print too, unless they do not fit", "make", async (user, page) => {
  for (const subject of [1, 2, 3]) {
    await page.getByLabel("What to print").selectOption({ index: subject });
    await user.settled();
    assert.equal(await user.headline(), "✓ Ready to print");
  }
  await page.getByLabel("Side in mm").fill("100");

  await user.sees(/he sides must be from 10 to \d+ mm/);
});

visit("a framed design prints its frame, in parts if it is large", "make", async (user, page) => {
  await page.getByLabel("Round the outside").selectOption({ label: "A printed frame" });
  await page.getByLabel("Spare pieces").fill("2");
  await design(user, "owl, bee, ant, cat, dog");
  assert.match(command(["tiles", "--count"], await user.text()), /pictures: 1\n/);
  for (const [side, count] of [
    ["40", 1],
    ["70", 4],
  ]) {
    await page.getByLabel("Side in mm").fill(side);
    const parts = (await printed(page, "Letter")).filter(
      (text) => text.includes("The frame,") || text.includes("The frame."),
    );
    assert.equal(parts.length, count);
    const words = parts.map((text) => text.match(/\b(owl|bee|ant|cat|dog)\b/g).length);
    assert.equal(
      words.reduce((sum, own) => sum + own),
      12,
    );
    assert.ok(Math.min(...words) > 1 && parts.every((text) => text.includes(`${side} mm`)));
  }
});
