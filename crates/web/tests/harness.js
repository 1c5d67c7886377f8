// The built page in Chromium, opened from disk, and the command to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = new URL("../../../", import.meta.url);
export const PAGE = new URL(process.env.PAGE ?? "target/web/rotamatch.html", ROOT).href;
export const PHONE = { hasTouch: true, viewport: { width: 390, height: 720 } };
export const PARTS = ["tiles", "cubes", "hexagon", "tower", "make"];

export const inRepository = (path) => fileURLToPath(new URL(path, ROOT));

export const SET = readFileSync(inRepository("fixtures/tiles/heads-and-tails.txt"), "utf8");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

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

  text() {
    return this.box.inputValue();
  }

  async headline() {
    await this.settled();
    return this.status.textContent();
  }

  /** Replaces the text, and goes back to the editor. */
  async type(text) {
    const views = this.page.getByRole("group", { name: "View" }).getByRole("button");
    await views.last().click();
    await this.box.fill(text);
    await views.first().click();
    await this.settled();
  }

  async load(file) {
    await this.type("");
    await this.page.setInputFiles("input[type=file]", file);
    await this.page.waitForFunction(() => document.querySelector("textarea.source").value);
    await this.settled();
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

  /** A point on the screen that belongs to a control, found without any scrolling. */
  spot(name) {
    return this.button(name)
      .first()
      .evaluate((control) => {
        const { x, y, width, height } = (control.querySelector("polygon") ?? control).getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      });
  }

  isInReach(name) {
    return this.button(name)
      .first()
      .evaluate((control) => {
        const { x, y, width, height } = (control.querySelector("polygon") ?? control).getBoundingClientRect();
        return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      });
  }

  /** Scrolls as a finger would, until the last piece is just above the bottom of the screen. */
  scrollToLast(selector) {
    return this.page
      .locator(selector)
      .last()
      .evaluate((last) => {
        const floor = document.querySelector(".dock")?.getBoundingClientRect().top ?? innerHeight;
        scrollBy(0, last.getBoundingClientRect().bottom - floor + 4);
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

/** A test in a fresh browser profile. Any error, dialog or request for another address fails it. */
export function visit(name, part, steps, options = {}) {
  test(name, async () => {
    const { beforeLoad, ...settings } = options;
    const context = await browser.newContext({ offline: true, reducedMotion: "reduce", ...settings });
    context.setDefaultTimeout(15_000);
    if (beforeLoad) await context.addInitScript(beforeLoad);
    const [page, surprises] = [await context.newPage(), []];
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
