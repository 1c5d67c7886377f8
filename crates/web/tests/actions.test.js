// An action applies to what is shown.

import assert from "node:assert/strict";
import { PHONE, command, delayReplies, dice, visit } from "./harness.js";

const CASES = `${[..."abcdef"].map((name) => `2\n${`${name} `.repeat(5)}x\nx x x x x x\n`).join("")}0\n`;

visit(
  "a tap changes the case whose number was just typed, and the case comes back",
  "cubes",
  async (user, page) => {
    const field = page.getByLabel("Case", { exact: true });
    await user.type(CASES);
    await user.press("x");
    await field.fill("5");
    await user.button(/^Cube 1, front/).tap();
    assert.equal(await user.text(), CASES.replace("e e", "x e"));
    assert.equal(await user.headline(), "✓ Case 5: repaint 4 faces");
    const link = await user.link();
    await user.reload();
    assert.equal(await field.inputValue(), "5");
    await field.fill("2");
    await user.press("Undo");
    assert.equal(await user.headline(), "✓ Case 5: repaint 5 faces");
    await user.load({ text: `# new\n${CASES}` });
    await user.sees("Case 1:");
    await page.goto(link);
    await user.sees("Case 5: repaint 4 faces");
  },
  PHONE,
);

visit(
  "a double tap on Remove deletes one cube, each time, and a new cube comes into sight",
  "cubes",
  async (user, page) => {
    await user.type(`5\n${[..."abcde"].map((name) => `${`${name} `.repeat(5)}x\n`).join("")}0\n`);
    for (const left of ["bcde", "cde"]) {
      await user.button("Remove Cube 1").scrollIntoViewIfNeeded();
      const spot = await user.spot("Remove Cube 1");
      await page.touchscreen.tap(...spot);
      await page.touchscreen.tap(...spot);
      assert.equal((await user.text()).match(/^[a-e]/gm).join(""), left);
    }
    await user.press("Add a cube");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok(await user.spot(/^Cube 4, front/));
  },
  PHONE,
);

visit("Print straight after typing a size prints that size", "make", async (user, page) => {
  await page.evaluate(
    () =>
      (window.print = () => {
        dispatchEvent(new Event("beforeprint"));
        window.printed = document.querySelector("#paper").textContent;
      }),
  );
  await page.getByLabel("Side in mm").clear();
  await page.keyboard.type("35");
  await user.button("Print").click();
  assert.match(await (await page.waitForFunction(() => window.printed)).jsonValue(), /35 mm/);
});

const FACES = ["front", "right", "top", "bottom", "left", "back"];
const fileOf = (cases) =>
  `${cases.map((cubes) => `${cubes.length}\n${cubes.map((cube) => cube.join(" ")).join("\n")}\n`).join("")}0\n`;

for (const seed of [1, 2, 3]) {
  const start = [0, 1, 2].map(() => [[..."aabbcc"], [..."abcabc"]]);
  visit(
    `random actions with slow replies agree with a plain model, seed ${seed}`,
    "cubes",
    async (user, page) => {
      await user.follow({ part: "cubes", text: fileOf(start) });
      const roll = dice(seed);
      const past = [];
      let state = { cases: start, open: 0, brush: "a" };
      const press = (name) => user.button(name).dispatchEvent("click");
      const edit = (change) => {
        const next = structuredClone(state);
        change(next.cases[next.open]);
        if (fileOf(next.cases) !== fileOf(state.cases)) past.push(state);
        state = next;
      };
      for (let step = 0; step < 40; step++) {
        const action = roll(10);
        const cubes = state.cases[state.open].length;
        const cube = roll(cubes);
        const face = roll(6);
        if (action < 3) {
          await press(new RegExp(`^Cube ${cube + 1}, ${FACES[face]}:`));
          edit((cubes) => (cubes[cube][face] = state.brush));
        } else if (action === 3) {
          const shown = state.cases[state.open].flat();
          state = { ...state, brush: shown[roll(shown.length)] };
          await press(state.brush);
        } else if (action < 6) {
          state = { ...state, open: roll(3) };
          await page.getByLabel("Case", { exact: true }).fill(String(state.open + 1));
          // The palette has only the open case's names.
          state.brush = state.cases[state.open][0][0];
          await press(state.brush);
        } else if (action === 6) {
          await press("Add a cube");
          edit((cubes) => cubes.push(Array(6).fill(state.brush)));
        } else if (action === 7 && cubes > 1) {
          await press(`Remove Cube ${cube + 1}`);
          edit((cubes) => cubes.splice(cube, 1));
        } else if (action === 8) {
          await user.reload();
        } else if (past.length) {
          await press("Undo");
          state = past.pop();
        }
        assert.equal(await user.text(), fileOf(state.cases), `step ${step}`);
        const repaints = Number(command(["cubes"], fileOf(state.cases)).split("\n")[state.open]);
        const due = new RegExp(
          `Case ${state.open + 1}: (working|${repaints ? `repaint ${repaints} face` : "the cubes are alike"})`,
        );
        assert.match(await user.status.textContent(), due, `step ${step}`);
      }
      assert.match(await user.headline(), /^✓/);
      assert.equal(await user.output(), command(["cubes"], fileOf(state.cases)));
    },
    { beforeLoad: delayReplies },
  );
}
