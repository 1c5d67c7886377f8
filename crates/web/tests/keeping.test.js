// Nothing is lost.

import assert from "node:assert/strict";
import { PAGE, SET, User, endless, visit } from "./harness.js";

visit("a link in a second tab takes no cards away", "tiles", async (user, page) => {
  await user.press(/^Piece 8, top/);
  const cards = await user.text();
  const other = new User(await page.context().newPage());
  await other.page.goto(`${PAGE}#part=tiles&text=1+2+3+4`);
  await other.settled();
  await user.reload();
  assert.deepEqual([await user.text(), await other.text()], [cards, "1 2 3 4"]);
  await page.close();
  await other.reload();
  await other.press("Undo");
  assert.equal(await other.text(), cards);
});

visit("a tap on a card keeps titles and comments", "tiles", async (user) => {
  await user.type(
    "My cards, order: top left bottom right\nsides: anticlockwise\nboard: 2x1 # from the box\na b c d # torn\n# the second\na c b b\n# the end\n",
  );
  await user.press("Piece 1, left: c");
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
    await user.sees("0 of 1 laid");
  },
  {
    beforeLoad: () =>
      Object.assign(localStorage, { "rotamatch.tiles": "a b c d\n", "rotamatch.hints": "true" }),
  },
);

visit("Undo and the hints taken outlast a reload and That is right", "tiles", async (user, page) => {
  await page.getByLabel("One card at a time").check();
  await user.press("Next card");
  await user.press("Next card");
  await user.press("That is right");
  await user.reload();
  await user.sees("2 of 9 laid");
  await user.press("Undo");
  assert.equal(await user.text(), SET);
});

visit(
  "the best board outlasts Stop and a reload, never gets worse, and goes with its puzzle",
  "tiles",
  async (user, page) => {
    const matched = async () => JSON.parse(await user.shown("JSON")).matched;
    await page.goto(`${PAGE}#${new URLSearchParams({ part: "tiles", text: endless() })}`);
    await user.button(/^Piece 35, top/).waitFor();
    await user.button("Best board").click();
    await user.sees(/of 264 seams agree/);
    await page.waitForTimeout(1000);
    await user.press("Stop");
    assert.match(await user.headline(), /^\d+ of 264 seams agree.*\(stopped\)/);
    const first = await matched();
    await user.reload();
    await user.press("That is right");
    assert.equal(await matched(), first);
    await user.button("Best board").click();
    await user.press("Stop");
    assert.ok((await matched()) >= first);
    await user.type("1 2 3 4");
    assert.equal(await user.headline(), "✓ Solved");
  },
);

visit("a stopped design keeps its draft, and says that it is one", "make", async (user, page) => {
  const before = await user.text();
  for (const side of ["Across", "Down"])
    await page.getByLabel(side, { exact: true }).selectOption({ label: "6" });
  await page.getByLabel("Words or emoji").fill("a, b, c, d, e");
  await user.button("Design a new one").click();
  await user.sees(/designing, \d/);
  await user.button("Stop").click();
  assert.match(await user.text(), /^# a draft.*\nboard: 6x6\n/);
  assert.doesNotMatch(await user.status.textContent(), /✓/);
  await user.press("Undo");
  assert.equal(await user.text(), before);
});

const RELEASED_TOWER = "R R B Y R G\nY G R B G B\nG R R Y B Y\nR Y G Y B G\n";
const FACES = "faces: front,right,top,bottom,left,back\n";

function storeReleasedTower() {
  if (localStorage.getItem("rotamatch.tower") !== null) return;
  const [text, before] = ["R R B Y R G\nY G R B G B\nG R R Y B Y\nR Y G Y B G\n", "R R B Y R G\n"];
  const state = (text) => ({
    text,
    readable: text,
    palette: [],
    brush: null,
    case: 0,
    editedCase: 0,
    gap: null,
  });
  const timeline = { version: 1, past: [state(before)], present: state(""), future: [] };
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
  { beforeLoad: storeReleasedTower },
);

visit("a new tower without an order of faces asks for one, also after a reload", "tower", async (user) => {
  await user.type(RELEASED_TOWER);
  await user.reload();
  await user.sees("in which order the faces are listed");
  await user.press("front, back, left, right, top, bottom");
  assert.equal(await user.text(), `faces: front,back,left,right,top,bottom\n${RELEASED_TOWER}`);
  assert.notEqual(await user.headline(), "✕ The text has an error");
});
