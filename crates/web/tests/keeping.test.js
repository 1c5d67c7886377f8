// Nothing is lost.

import assert from "node:assert/strict";
import { PAGE, SET, User, command, dice, endless, visit } from "./harness.js";

visit("a link in a second tab takes no cards away", "tiles", async (user, page) => {
  await user.press("owl tail");
  const cards = await user.text();
  const other = new User(await page.context().newPage());
  await other.follow({ part: "tiles", text: "1 2 3 4" });
  await user.reload();
  assert.deepEqual([await user.text(), await other.text()], [cards, "1 2 3 4"]);
  await page.close();
  await other.press("New");
  await other.press(/^fox, /);
  assert.equal(await other.text(), cards);
});

visit("a tap on a card keeps titles and comments", "tiles", async (user) => {
  await user.type(
    "My cards, order: top left bottom right\nsides: anticlockwise\nboard: 2x1 # from the box\na b c d # torn\n# the second\na c b b\n# the end\n",
  );
  await user.press("Next card to edit");
  await user.press("Card 2, left: c");
  await user.press("a");
  const rules = "board: 2x1\nmatch: same\nborder: none\nsides: clockwise\n";
  assert.equal(
    await user.text(),
    `# My cards, order: top left bottom right\n# from the box\n${rules}a d c b # torn\n# the second\na b b a\n# the end\n`,
  );
});

visit("a tap on a face changes that word alone", "cubes", async (user) => {
  const text = "# top front right bottom left back\n1\nb, a, c, d, e, f # worn\n0\n1\nz z z z z z\n";
  await user.type(text);
  await user.press("f");
  await user.press("Cube 1, front: a");
  await user.press("Add a cube");
  assert.equal(
    await user.text(),
    text.replace("1\nb, a", "2\nb, f").replace("worn\n", "worn\nf f f f f f\n"),
  );
});

function refuseLongTexts() {
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {
    if (value.includes("too long")) throw new DOMException("full", "QuotaExceededError");
    setItem.call(this, key, value);
  };
}

visit(
  "a text that is not stored is told of, then and after a reload",
  "tiles",
  async (user) => {
    await user.type("1 2 3 4");
    await user.type("1 2 3 5 # too long");
    await user.sees("will not keep this text");
    await user.reload();
    await user.sees("this is an older text");
    assert.equal(await user.text(), "1 2 3 4");
  },
  { beforeLoad: refuseLongTexts },
);

visit(
  "a text that the last release stored opens",
  "cubes",
  async (user) => {
    await user.press("tiles");
    assert.equal(await user.text(), "a b c d\n");
    await user.sees("There is a solution");
  },
  {
    beforeLoad: () =>
      Object.assign(localStorage, { "rotamatch.tiles": "a b c d\n", "rotamatch.hints": "true" }),
  },
);

visit(
  "Undo and the hints taken outlast a reload, a new name and That is right",
  "tiles",
  async (user, page) => {
    await user.type(SET);
    await user.press("One at a time");
    await page.locator(".answer").getByRole("button", { name: "Next card" }).click();
    await user.press("That is right");
    await user.unfold("Pictures");
    await page.getByLabel("Another picture").fill("hen");
    await user.press("Rename the chosen one on all cards");
    await user.reload();
    assert.equal(await user.title(), "Step 2 of 9");
    await user.press("Undo");
    await user.press("Undo");
    assert.equal(await user.text(), SET);
  },
);

visit("a tower's hints outlast a reload, and reach its last cube", "tower", async (user, page) => {
  const cubes = Array.from({ length: 60 }, (_, cube) => `c${cube} `.repeat(6));
  await user.follow({ part: "tower", text: FACES + cubes.join("\n") });
  await user.press("One at a time");
  const next = page.locator(".answer").getByRole("button", { name: "Next cube" });
  for (let cube = 1; cube < 60; cube++) await next.dispatchEvent("click");
  await user.reload();
  assert.equal(await user.title(), "Step 60 of 60");
  await user.sees("c59 in front, c59 on the right");
});

visit(
  "a reload keeps Undo for a large judge file, and the place on the screen",
  "cubes",
  async (user, page) => {
    const text = `${"4\na a a a a b\na a a a b b\na a a b b b\na a b b b b\n".repeat(9000)}0\n`;
    await user.load({ text });
    await user.press("Cube 1, back: b");
    await user.press("Cube 2, back: b");
    const scroller = page.locator(".editor .scroller");
    await scroller.evaluate(
      (box) => new Promise((resolve) => ((box.onscrollend = resolve), box.scrollTo(0, 77))),
    );
    await user.reload();
    assert.equal(await scroller.evaluate((box) => box.scrollTop), 77);
    await user.press("Undo");
    await user.press("Undo");
    assert.ok((await user.text()) === text);
  },
);

const matched = async (user) => Number(/^\d+/.exec(await user.title()));

visit(
  "the best board outlasts Stop, a reload and its tab, never gets worse, and travels in a link",
  "tiles",
  async (user, page) => {
    await user.load({ text: endless(), isEndless: true });
    await user.button("Best board").click();
    await user.sees(/of 264 seams agree/);
    await page.waitForTimeout(1000);
    await user.press("Stop");
    assert.match(await user.headline(), /^\d+ of 264 seams agree.*\(stopped\)/);
    const first = await matched(user);
    await user.reload();
    await user.press("That is right");
    assert.equal(await matched(user), first);
    await user.button("Look for a better board").click();
    await user.press("Stop");
    const best = await matched(user);
    assert.ok(best >= first);
    const width = async () => (await page.locator(".answer .board svg").boundingBox()).width;
    const narrow = await width();
    await user.press("Zoom in");
    assert.ok((await width()) > 2 * narrow);

    const link = await user.link();
    const other = new User(await page.context().newPage());
    await other.follow({ part: "tiles", text: "a b c d" });
    await page.close();
    await other.press("b");
    await other.press("New");
    await other.press(/^\d+, \d+, /);
    assert.equal(await matched(other), best);
    await other.page.evaluate(() => [localStorage, sessionStorage].forEach((shelf) => shelf.clear()));
    await other.page.goto("about:blank");
    await other.page.goto(link);
    assert.equal(await matched(other), best);
  },
);

/** Two squares that do not fit, with their best board and one step of Undo, as 0.3.0 stored them. */
function releasedTiles() {
  const text = "board: 2x1\nmatch: same\nborder: none\na b c d\ne f g h\n";
  const best = { headline: "0 of 1 seams agree", json: command(["tiles", "--best", "--json"], text) };
  const state = (text, puzzle) => ({
    ...{ text, readable: text, palette: [], brush: null, case: 0, editedCase: 0, aside: [], page: 0 },
    progress: { puzzle, task: "best", solution: 0, laid: 0, suspect: 0, doubtsHint: false, best, rounds: 1 },
  });
  const timeline = { version: 1, past: [state("a b c d\n", "")], present: state("", text), future: [] };
  return { "rotamatch.tiles": text, "rotamatch.tiles.timeline": JSON.stringify(timeline) };
}

const RELEASED = releasedTiles();

visit(
  "the best board and the Undo list that 0.3.0 stored open",
  "tiles",
  async (user) => {
    assert.equal(await user.text(), RELEASED["rotamatch.tiles"]);
    assert.match(await user.title(), /^0 of 1 seam/);
    await user.press("Undo");
    assert.match(await user.text(), /^a b c d$/m);
    await user.press("New");
    await user.button(/^a, b, c, d, …/).waitFor();
  },
  { staysAtStart: true, beforeLoad: `Object.assign(localStorage, ${JSON.stringify(RELEASED)})` },
);

visit("a stopped design keeps its draft, which claims nothing", "make", async (user, page) => {
  await user.press("Questions and answers");
  const before = await user.text();
  for (let row = 1; row <= 45; row++) {
    await page.getByLabel(`Question ${row}`, { exact: true }).fill(`sum ${row}`);
    await page.getByLabel(`Answer ${row}`, { exact: true }).fill(String(row % 5));
  }
  await page.getByLabel("Round the outside").selectOption({ index: 1 });
  await user.button("Design a new one").click();
  await user.sees(/designing, \d.*give more different answers/);
  await user.button("Stop").click();
  assert.match(await user.text(), /^board: triangle:6\n/);
  assert.doesNotMatch(await user.status.textContent(), /✓/);
  await user.button("Undo").click();
  assert.equal(await user.text(), before);
});

const RELEASED_TOWER = "R R B Y R G\nY G R B G B\nG R R Y B Y\nR Y G Y B G\n";
const FACES = "faces: front,right,top,bottom,left,back\n";

function storeReleasedTower() {
  if (localStorage.getItem("rotamatch.tower") !== null) return;
  const text = "R R B Y R G\nY G R B G B\nG R R Y B Y\nR Y G Y B G\n";
  const state = (text) => ({
    text,
    readable: text,
    palette: [],
    brush: null,
    case: 0,
    editedCase: 0,
    gap: null,
  });
  const timeline = { version: 1, past: [state("R R B Y R G\n")], present: state(""), future: [] };
  localStorage.setItem("rotamatch.tower", text);
  localStorage.setItem("rotamatch.tower.timeline", JSON.stringify(timeline));
}

visit(
  "a tower that 0.3.0 stored or linked keeps its order of faces",
  "tower",
  async (user, page) => {
    assert.deepEqual([await user.text(), await user.headline()], [FACES + RELEASED_TOWER, "✓ Solved"]);
    await user.press("Undo");
    assert.equal(await user.text(), `${FACES}R R B Y R G\n`);
    const headed = `# front right back left top bottom\n${RELEASED_TOWER}`;
    for (const [text, opened] of [
      [RELEASED_TOWER, FACES + RELEASED_TOWER],
      [headed, headed],
    ]) {
      await page.goto(`${PAGE}#${new URLSearchParams({ part: "tower", text })}`);
      await user.settled();
      assert.equal(await user.text(), opened);
    }
  },
  { beforeLoad: storeReleasedTower, staysAtStart: true },
);

visit("a new tower without an order of faces asks for one, also after a reload", "tower", async (user) => {
  await user.type(RELEASED_TOWER);
  await user.reload();
  await user.sees("in which order the faces are listed");
  await user.press("front, back, left, right, top, bottom");
  assert.equal(await user.text(), `faces: front,back,left,right,top,bottom\n${RELEASED_TOWER}`);
  assert.notEqual(await user.headline(), "✕ The text has an error");
});

visit("a stopped search starts again", "tower", async (user) => {
  const faces = Array.from({ length: 720 }, (_, face) => `c${face % 120}`);
  const roll = dice(3);
  const shuffled = Array.from({ length: 120 }, () =>
    Array.from({ length: 6 }, () => faces.splice(roll(faces.length), 1)).join(" "),
  );
  await user.load({ text: FACES + shuffled.join("\n"), isEndless: true });
  await user.press("Stop");
  assert.match(await user.headline(), /stopped/);
  await user.button("Start again").click();
  await user.button("Stop").waitFor();
});
