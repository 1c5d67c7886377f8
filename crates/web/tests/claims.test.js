// Random actions in two tabs, with reloads and slow replies: each claim follows from what is on the screen.

import assert from "node:assert/strict";
import { SIDES, User, command, delayReplies, dice, visit } from "./harness.js";

const CLAIM = "# exactly one distinct solution\n";
const RULES = "board: 2x2\nmatch: same\nborder: none\n";
const START = ["abcd", "aabb", "cdcb", "adbc"].map((card) => [...card]);

/** The plain model of one tab. */
class Tab {
  past = [];
  state = { cards: START, frame: null, claims: true, names: [..."abcd"], inHand: null };

  constructor(user) {
    this.user = user;
  }

  /** A change to the puzzle ends the designer's claim, and starts the hints again. */
  edit(change) {
    const before = this.state;
    const numbered = ({ cards, frame }) => {
      const labels = [...cards.flat(), ...(frame ?? [])];
      return String(labels.map((label) => (label === "?" ? label : labels.indexOf(label))));
    };
    this.past.push(before);
    this.state = { ...before, ...change };
    if (numbered(before) !== numbered(this.state))
      this.state = { ...this.state, claims: false, inHand: before.inHand && 1 };
  }

  file() {
    const { cards, frame } = this.state;
    const lines = [...(frame ? [["frame:", ...frame]] : []), ...cards];
    return `${RULES}${lines.map((line) => `${line.join(" ")}\n`).join("")}`;
  }

  verdict() {
    const blanks = this.state.frame?.filter((label) => label === "?").length;
    if (blanks) return `${blanks} edges still to enter`;
    return command(["tiles"], this.file()).startsWith("No solution") ? "✕ No solution" : "✓ Solved";
  }

  async check(step) {
    const { user, state } = this;
    const text = await user.text();
    assert.equal(text.replace(/^(#|sides:).*\n/gm, ""), this.file(), step);
    assert.equal(text.includes(CLAIM), state.claims, step);
    assert.equal(await user.headline(), this.verdict(), step);
    const isSolved = this.verdict() === "✓ Solved";
    assert.equal(await user.page.locator("[data-card]").count(), isSolved ? (state.inHand ?? 0) : 0, step);
  }
}

const ACTIONS = {
  async fill(tab, roll) {
    const { user, state } = tab;
    const card = roll(4);
    const side = roll(4);
    const name = state.names[roll(4)];
    if (state.cards[card][side] === name) return;
    await user.press(`Take Card ${card + 1}`);
    const editor = user.page.locator(".editor");
    await editor.getByRole("button", { name: `Card ${card + 1}, ${SIDES[side]}` }).dispatchEvent("click");
    await editor.locator(".chips").getByRole("button", { name, exact: true }).click();
    tab.edit({ cards: state.cards.with(card, state.cards[card].with(side, name)) });
  },
  async rename(tab, roll) {
    const { user, state } = tab;
    const old = state.names[roll(4)];
    const name = [..."efghijkl"].filter((name) => !state.names.includes(name))[roll(4)];
    const renamed = (labels) => labels.map((label) => (label === old ? name : label));
    await user.page.locator(".palette").getByRole("button", { name: old, exact: true }).click();
    await user.page.getByLabel("Another picture").fill(name);
    await user.press("Rename the chosen one on all cards");
    tab.edit({ cards: state.cards.map(renamed), names: renamed(state.names) });
  },
  async frame(tab) {
    await tab.user.page.getByLabel("There is a printed frame").click();
    tab.edit({ frame: tab.state.frame ? null : Array(8).fill("?") });
  },
  async hint(tab) {
    const { inHand } = tab.state;
    if (tab.verdict() !== "✓ Solved" || inHand === 4) return;
    const name = inHand ? "Next card" : "One at a time";
    await tab.user.page.locator(".answer").getByRole("button", { name }).click();
    tab.state = { ...tab.state, inHand: (inHand ?? 0) + 1 };
  },
  async count(tab) {
    if (tab.verdict() !== "✓ Solved") return;
    await tab.user.unfold("Other solutions");
    await tab.user.press("Count");
    const { distinct } = JSON.parse(command(["tiles", "--count", "--json"], tab.file()));
    await tab.user.sees(new RegExp(`^${distinct} distinct`));
  },
  async undo(tab) {
    if (!tab.past.length) return;
    await tab.user.press("Undo");
    tab.state = tab.past.pop();
  },
  reload: (tab) => tab.user.reload(),
};

const CHOICES = [
  "fill",
  "fill",
  "rename",
  "frame",
  "hint",
  "hint",
  "hint",
  "count",
  "undo",
  "undo",
  "reload",
];

for (const seed of [1, 2]) {
  visit(
    `two tabs agree with a plain model, and the work of both is kept, seed ${seed}`,
    "tiles",
    async (user, page) => {
      const roll = dice(seed);
      const tabs = [new Tab(user), new Tab(new User(await page.context().newPage()))];
      for (const tab of tabs) await tab.user.follow({ part: "tiles", text: CLAIM + tab.file() });
      for (let step = 0; step < 50; step++) {
        const tab = tabs[roll(2)];
        const action = tab.state.frame && roll(2) ? "undo" : CHOICES[roll(CHOICES.length)];
        await tab.user.page.bringToFront();
        for (const fold of ["All cards", "Pictures", "Rules"]) await tab.user.unfold(fold);
        await ACTIONS[action](tab, roll);
        await tab.check(`step ${step}, ${action}`);
      }
      const texts = [await tabs[0].user.text(), await tabs[1].user.text()];
      const later = new User(await page.context().newPage());
      for (const tab of tabs) await tab.user.page.close();
      await later.follow({ part: "tiles" });
      const kept = [];
      await later.press("New");
      for (const at of [0, 1]) {
        await later.page.locator(".recent li > :first-child").nth(at).click();
        kept.push(await later.text());
        await later.press("New");
      }
      assert.deepEqual(kept.sort(), texts.sort());
    },
    { beforeLoad: delayReplies },
  );
}
