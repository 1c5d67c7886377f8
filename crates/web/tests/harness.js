// The built page in Chromium, opened from disk, and the command to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = new URL("../../../", import.meta.url);
export const PAGE = new URL(process.env.PAGE ?? "target/web/rotamatch.html", ROOT).href;
export const PHONE = { hasTouch: true, viewport: { width: 360, height: 640 } };

export const inRepository = (path) => fileURLToPath(new URL(path, ROOT));

export const SET = readFileSync(inRepository("fixtures/tiles/heads-and-tails.txt"), "utf8");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

export const CARDS = SET.trim()
  .split("\n")
  .map((line) => line.split(", "));
export const SIDES = ["top", "right", "bottom", "left"];

export const linkTo = (fields) => `${PAGE}#${new URLSearchParams({ v: 2, ...fields })}`;

export const blankPage = () => browser.newPage();

export function command(words, input = "") {
  const run = spawnSync(process.env.ROTAMATCH ?? inRepository("target/debug/rotamatch"), words, {
    input,
    encoding: "utf8",
  });
  assert.ifError(run.error);
  return run.stdout;
}

export class User {
  constructor(page) {
    this.page = page;
    this.box = page.getByLabel("As text");
    this.status = page.getByRole("status");
  }

  settled() {
    return this.page.waitForSelector("[data-busy=false]");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(name) {
    await this.button(name).click();
    await this.settled();
  }

  /** The open part's text, as its tab has stored it. */
  text() {
    return this.page.evaluate(() =>
      sessionStorage.getItem(`rotamatch.${document.querySelector(".part").id}`),
    );
  }

  /** The title of the screen with the answer. */
  title() {
    return this.page.locator(".answer h3").textContent();
  }

  /** Presses a button that a phone has in its menu. */
  async tool(name) {
    if (await this.button("Menu").isVisible()) await this.press("Menu");
    await this.page.locator(".tools").getByRole("button", { name }).click();
    await this.settled();
  }

  async unfold(title) {
    const summary = this.page.locator("summary", { hasText: title });
    if (!(await summary.evaluate((summary) => summary.parentElement.open))) await summary.click();
    await this.page.locator("details > .stack").first().waitFor();
  }

  async follow(fields) {
    await this.page.goto(linkTo(fields));
    await this.page.waitForFunction(() => !location.hash);
    await this.settled();
  }

  async link() {
    await this.tool("Link");
    const link = await this.page.getByLabel("Link").inputValue();
    await this.press("Close");
    return link;
  }

  /** The whole answer, as JSON. */
  async json() {
    if (await this.button("Show all").count()) await this.press("Show all");
    await this.unfold("As JSON");
    return this.shown("JSON");
  }

  async output() {
    await this.unfold("The judge's output");
    return this.shown("Output");
  }

  async headline() {
    await this.settled();
    return this.status.textContent();
  }

  /** Replaces the text, and goes back to the editor. */
  async type(text) {
    await this.tool("Text");
    await this.box.fill(text);
    await this.tool(/^(Cards|Cubes|Pieces|Design)$/);
  }

  /** Opens a file, or `{ text }` as one. */
  async load(file) {
    const stored = () => sessionStorage.getItem(`rotamatch.${document.querySelector(".part").id}.timeline`);
    const before = await this.page.evaluate(stored);
    const named = file.text
      ? { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(file.text) }
      : file;
    await this.page.setInputFiles(".tools input[type=file]", named);
    while ((await this.page.evaluate(stored)) === before) await this.page.waitForTimeout(10);
    if (!file.isEndless) await this.settled();
  }

  async add(name) {
    await this.page.getByLabel(/^Another/).fill(name);
    await this.press("Add");
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Each chip's name and colour. */
  palette() {
    return this.page
      .locator(".palette button")
      .evaluateAll((chips) => chips.map((chip) => `${chip.textContent} ${chip.style.background}`));
  }

  /** The middle of a control, or `null` if a finger cannot reach it there without scrolling. */
  spot(name) {
    return this.button(name)
      .first()
      .evaluate((control) => {
        const { x, y, width, height } = (control.querySelector("polygon") ?? control).getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2];
        return control.contains(document.elementFromPoint(...middle)) ? middle : null;
      });
  }

  /** A finger's tap, which scrolls nothing into reach. */
  async tap(name) {
    const spot = await this.spot(name);
    assert.ok(spot, `${name} is out of reach`);
    await this.page.touchscreen.tap(...spot);
    await this.settled();
  }

  /** Whether all of an element is in sight. */
  isInSight(selector) {
    return this.page.locator(selector).evaluate((element) => {
      const own = element.getBoundingClientRect();
      const room = element.closest(".scroller").getBoundingClientRect();
      return own.height > 0 && own.top >= room.top && own.bottom <= room.bottom && own.right <= room.right;
    });
  }

  shown(label) {
    return this.page.locator(`pre[aria-label="${label}"]`).textContent();
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
  }
}

/**
 * A test in a fresh browser profile, from the part's example unless it `staysAtStart`. Any error, dialog or
 * request for another address fails it.
 */
export function visit(name, part, steps, options = {}) {
  test(name, async () => {
    const { beforeLoad, staysAtStart, ...settings } = options;
    const context = await browser.newContext({ offline: true, reducedMotion: "reduce", ...settings });
    context.setDefaultTimeout(15_000);
    if (beforeLoad) await context.addInitScript(beforeLoad);
    const page = await context.newPage();
    const surprises = [];
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("console", (message) => message.type() === "error" && surprises.push(message.text()));
    page.on("dialog", (dialog) => surprises.push(dialog.message()));
    page.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || surprises.push(request.url()),
    );
    try {
      await page.goto(`${PAGE}#part=${part}`);
      const user = new User(page);
      await user.settled();
      if (!staysAtStart && part !== "make") await user.press("Try an example");
      await steps(user, page);
      assert.deepEqual(surprises, []);
    } finally {
      await context.close();
    }
  });
}

export function dice(seed) {
  return (faces) => (seed = (seed * 48271) % 2147483647) % faces;
}

/** A board whose labels are too few for any search to finish. */
export function endless() {
  const roll = dice(1);
  const label = () => 1 + roll(17);
  const pieces = Array.from({ length: 144 }, () => [label(), label(), label(), label()].join(" "));
  return `board: 12x12\n${pieces.join("\n")}\n`;
}

/** Holds back each message of each worker, in order, for up to 60 ms. */
export function delayReplies() {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  let count = 0;
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(listener) {
      set.call(this, (event) => {
        const pause = () => new Promise((resolve) => setTimeout(resolve, (count++ * 37) % 60));
        this.queue = (this.queue ?? Promise.resolve()).then(pause).then(() => listener(event));
      });
    },
  });
}
