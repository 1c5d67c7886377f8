// From a photograph to the laid cards. The picture is drawn here, so its true cards are known.

import assert from "node:assert/strict";
import axe from "axe-core";
import { CARDS, PHONE, command, visit } from "./harness.js";

/** A JPEG of `cards`, laid a little askew on a shaded table. Each animal is a shape that lies across an edge. */
function photograph(cards) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 3000, height: 2400 });
  const pen = canvas.getContext("2d");
  const animals = [...new Set(cards.flat().map((label) => label.split(" ")[0]))];
  const oval = (colour, x, y, width, height) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.ellipse(x, y, width, height, 0, 0, 7);
    pen.fill();
  };
  pen.fillStyle = "#654";
  pen.fillRect(0, 0, 3000, 2400);
  cards.forEach((card, at) => {
    pen.save();
    pen.transform(1, 0.03, -0.04, 1, 900 + 650 * (at % 3), 500 + 650 * Math.floor(at / 3));
    pen.rotate(0.02 * ((at % 4) - 1.5));
    pen.beginPath();
    pen.rect(-300, -300, 600, 600);
    pen.clip();
    oval("#eed", 0, 0, 600, 600);
    card.forEach((label, side) => {
      const [animal, half] = label.split(" ");
      const number = animals.indexOf(animal);
      pen.save();
      pen.rotate((side * Math.PI) / 2);
      pen.translate(0, -300);
      pen.rotate(half === "head" ? 0 : Math.PI);
      oval(["#c22", "#283", "#34c", "#da2"][number], 0, -20, 60 + 15 * number, 145);
      oval("#fff", 25 * number - 40, 0, 10, 90);
      oval("#111", 0, 135, 36, 36);
      oval("#111", 30, -80, 18, 18);
      pen.restore();
    });
    pen.restore();
  });
  const shade = pen.createLinearGradient(0, 0, 3000, 0);
  shade.addColorStop(0, "#0000");
  shade.addColorStop(1, "#0005");
  pen.fillStyle = shade;
  pen.fillRect(0, 0, 3000, 2400);
  return canvas.toDataURL("image/jpeg").split(",")[1];
}

const solutions = (text) => JSON.parse(command(["tiles", "--count", "--json"], text)).distinct;

visit(
  "a photograph is read, corrected once, and laid with its own cards",
  "tiles",
  async (user, page) => {
    await page.evaluate(axe.source);
    const examine = async () => {
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    };
    // The top of the first card shows what that of the second does, as if it had been misread.
    const seen = CARDS.with(0, CARDS[0].with(0, CARDS[1][0]));
    assert.notEqual(CARDS[0][0], CARDS[1][0]);
    const fellow = CARDS.flat().lastIndexOf(CARDS[0][0]);
    const buffer = Buffer.from(await page.evaluate(photograph, seen), "base64");
    await user.tap("Take a photograph");
    await examine();
    await page.setInputFiles(".actions input[type=file] >> nth=0", {
      name: "a.jpg",
      mimeType: "image/jpeg",
      buffer,
    });

    await user.button("Read the cards").waitFor();
    const corner = user.button(/^Top left corner/);
    const place = async () =>
      /at (\d+), (\d+)/
        .exec(await corner.getAttribute("aria-label"))
        .slice(1)
        .map(Number);
    const guessed = await place();
    await corner.press("ArrowRight");
    assert.ok((await place())[0] > guessed[0]);
    const [x, y] = await user.spot(/^Top left corner/);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 1, y + 1);
    assert.ok(await page.locator(".magnifier").isVisible());
    await page.mouse.up();
    assert.ok((await place())[1] > guessed[1]);
    await examine();
    await user.tap("Read the cards");

    await user.sees("Does each row show one thing?");
    await examine();
    const thumbnail = (edge) =>
      new RegExp(`^Card ${Math.floor(edge / 4) + 1}, ${["top", "right", "bottom", "left"][edge % 4]}`);
    const row = await page
      .locator(".kind", { has: user.button(thumbnail(fellow)) })
      .getAttribute("aria-label");
    await user.press(thumbnail(0));
    await user.press(`Move to ${row}`);
    const text = await user.text();
    const letters = text
      .match(/^[A-Z]( [A-Z]){3}/gm)
      .join(" ")
      .split(" ");
    assert.equal(new Set(letters.map((letter, at) => letter + CARDS.flat()[at])).size, 8);
    assert.equal(solutions(text), solutions(CARDS.map((card) => card.join(", ")).join("\n")));

    await user.press("Undo");
    assert.notEqual(await user.text(), text);
    await user.tool("Redo");
    await user.reload();
    await user.tap("The rows are right");
    await user.tap("One at a time");
    await page.getByRole("img", { name: /in the photograph$/ }).waitFor();
    await user.press("Show all");
    assert.equal(await page.locator(".answer .board image").count(), 9);
    await user.press("It does not fit");
    await page.locator(".with-mates").waitFor();
    assert.ok((await user.link()).length < 2000);
  },
  { ...PHONE, staysAtStart: true },
);

visit("a file that only claims to be a picture gets a message", "tiles", async (user, page) => {
  await page.setInputFiles(".tools input[type=file]", {
    name: "a.heic",
    mimeType: "image/heic",
    buffer: Buffer.from("ftypheic"),
  });
  await user.sees("Export it as JPEG or PNG");
});
