// The owner of a puzzle enters it, checks it and lays it, on a phone.

import assert from "node:assert/strict";
import { CARDS, PHONE, SET, command, visit } from "./harness.js";

visit(
  "nine cards are entered within 55 taps, and laid, with no scrolling",
  "tiles",
  async (user, page) => {
    assert.ok((await page.getByRole("button").count()) <= 9);
    const taps = ["Tap the cards in", "Enter the cards", ...CARDS.flat(), "Solve"];
    assert.ok(taps.length <= 55);
    for (const name of taps) {
      await user.tap(name);
      if (name.includes(" head")) assert.ok(await user.isInSight(".editor .in-hand"));
    }
    assert.equal(command(["tiles"], await user.text()), command(["tiles"], SET));
    assert.equal(await page.locator("[data-card]").count(), 0);
    for (let laid = 1; laid <= 9; laid++) {
      await user.tap(laid === 1 ? "One at a time" : "Next card");
      assert.equal(await page.locator("[data-card]").count(), laid);
      assert.ok(await user.isInSight(".answer .board"));
      assert.ok(await user.isInSight(".hand"));
      assert.ok(await user.spot("It does not fit"));
    }
  },
  { ...PHONE, staysAtStart: true },
);

visit(
  "four cubes are entered and stacked with no scrolling",
  "tower",
  async (user) => {
    const colours = { R: "red", G: "green", B: "blue", Y: "yellow" };
    const faces = [...("RRGRBY" + "YGBGRB" + "GRYBRY" + "RYGBGY")].map((letter) => colours[letter]);
    for (const name of ["Tap the cubes in", "Enter the cubes", ...faces, "Solve"]) await user.tap(name);
    for (const name of ["One at a time", "Next cube", "Next cube", "Next cube"]) {
      await user.tap(name);
      assert.ok(await user.isInSight(".sides"));
      assert.ok(await user.isInSight(".hand"));
    }
  },
  { ...PHONE, staysAtStart: true },
);

/**
 * Runs in the page, and plays someone with the real `cards` and `frame` on the table, who lays each card as
 * shown and answers each question truthfully. Returns what they were asked to look at.
 */
async function layTruthfully({ link, cards, frame }) {
  const find = (selector) => document.querySelector(`.answer ${selector}`);
  const all = (selector) => [...document.querySelectorAll(`.answer ${selector}`)];
  const button = (name) => all("button").find((own) => (own.ariaLabel ?? own.textContent) === name);
  const settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve));
    while (location.hash || document.querySelector("[data-busy=true]"));
  };
  const press = (control) => {
    control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    return settled();
  };
  const labelOf = (edge) => /: (.*?)( \(suspect\))?$/.exec(edge.ariaLabel)[1];

  /** The real labels in each place where an edge is drawn, with the middle of that edge. */
  const laidEdges = () => {
    const { present } = JSON.parse(sessionStorage.getItem("rotamatch.tiles.timeline"));
    const middle = (field, y) => new DOMPoint(0, y).matrixTransform(field.getScreenCTM());
    const strips = all(".board svg > g:not([data-card]) > .field");
    const edges = strips.map((field, at) => [frame[at], middle(field, 0)]);
    all("[data-card]").forEach((card, cell) => {
      const { piece, turn } = present.progress.layout[cell];
      [...card.querySelectorAll(".field")].forEach((field, side, { length }) => {
        edges.push([cards[piece][(side + length - turn) % length], middle(field, field.points[1].y)]);
      });
    });
    return edges;
  };
  const mate = (label) => label.replace(/head|tail/, (half) => (half === "head" ? "tail" : "head"));
  const fits = () =>
    laidEdges().every(([label, at], own, edges) =>
      edges
        .slice(0, own)
        .every(([other, { x, y }]) => Math.hypot(at.x - x, at.y - y) > 2 || other === mate(label)),
    );

  location.hash = link;
  await settled();
  const looks = [];
  for (let steps = 0; steps < 100; steps++) {
    const confirm = button("This card is right") ?? button("This frame is right");
    if (confirm) {
      const title = find(".in-hand figcaption").textContent;
      looks.push(title);
      for (const [side, real] of (cards[title.split(" ")[1] - 1] ?? frame).entries()) {
        const edge = all(".in-hand [role=button]")[side];
        if (labelOf(edge) === real) continue;
        await press(edge);
        await press(button(real));
      }
      await press(button("This card is right") ?? button("This frame is right"));
    } else if (button("One at a time")) await press(button("One at a time"));
    else if (find("h3").textContent.startsWith("Step 1 ")) await press(button("Next card"));
    else if (!fits()) await press(button("It does not fit"));
    else if (button("All laid")) return looks;
    else await press(button("Next card"));
  }
  throw new Error(`no layout after ${looks}`);
}

const quoted = (labels) => labels.map((label) => `"${label}"`).join(" ");

/** Each way to change one label of `rows` to another that they have. */
function slips(rows, labels) {
  return rows.flatMap((row, at) =>
    row.flatMap((own, side) =>
      labels.filter((label) => label !== own).map((label) => rows.with(at, row.with(side, label))),
    ),
  );
}

async function mend(page, text, cards, frame) {
  const link = String(new URLSearchParams({ part: "tiles", text }));
  const looks = await page.evaluate(layTruthfully, { link, cards, frame });
  assert.equal(new Set(looks).size, looks.length, `${text} ${looks}`);
  return looks;
}

const LABELS = [...new Set(CARDS.flat())];
const RULES = "board: 3x3\nmatch: halves\nborder: none\n";

visit(
  "each of the 252 slips ends in a true layout, with no card looked at twice",
  "tiles",
  async (_, page) => {
    const all = slips(CARDS, LABELS);
    assert.equal(all.length, 252);
    let looks = 0;
    for (const cards of all)
      looks += (await mend(page, RULES + cards.map(quoted).join("\n"), CARDS, [])).length;
    // In the order of the cards, a slip would take five looks on average.
    assert.ok(looks > 100 && looks < 4 * all.length, String(looks));
  },
);

visit("so does each slip in a frame", "tiles", async (_, page) => {
  const { placements } = JSON.parse(command(["tiles", "--json"], SET));
  const rim = [0, 1, 2, 2, 5, 8, 8, 7, 6, 6, 3, 0].map((cell, at) => {
    const { piece, turn } = placements[cell];
    return CARDS[piece][(Math.floor(at / 3) + 4 - turn) % 4];
  });
  const frame = rim.map((label) => label.replace(/head|tail/, (half) => (half === "head" ? "tail" : "head")));
  for (const [slipped] of slips([frame], LABELS)) {
    const text = `${RULES}frame: ${quoted(slipped)}\n${CARDS.map(quoted).join("\n")}`;
    assert.equal((await mend(page, text, CARDS, frame)).at(-1), "The frame");
  }
});
