// The built page in Chromium, opened from disk, and the command to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = new URL("../../../", import.meta.url);
export const PAGE = new URL("target/web/rotamatch.html", ROOT).href;
export const PARTS = ["tiles", "cubes", "hexagon", "make"];

export const inRepository = (path) => fileURLToPath(new URL(path, ROOT));

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

export function command(words, input = "") {
  const run = spawnSync(process.env.ROTAMATCH ?? inRepository("target/debug/rotamatch"), words, {
    input,
    encoding: "utf8",
  });
  assert.ifError(run.error);
  return run.stdout;
}

class User {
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

  async type(text) {
    await this.box.fill(text);
    await this.settled();
  }

  async load(file) {
    await this.type("");
    await this.page.setInputFiles("input[type=file]", file);
    await this.page.waitForFunction(() => document.querySelector(".source textarea").value);
    await this.settled();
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
    const context = await browser.newContext({ offline: true, reducedMotion: "reduce", ...options });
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

/** A board whose labels are too few for any search to finish. */
export function endless() {
  let state = 1;
  const label = () => 1 + ((state = (state * 48271) % 2147483647) % 17);
  const pieces = Array.from({ length: 144 }, () => [label(), label(), label(), label()].join(" "));
  return `board: 12x12\n${pieces.join("\n")}\n`;
}
