// The main path of each part in Firefox and in WebKit.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const PAGE = new URL("../../../target/web/rotamatch.html", import.meta.url).href;

/** Runs in the page, and returns the status after each step. */
async function mainPaths(steps) {
  const seen = [];
  const until = async (find) => {
    for (let tries = 0; tries < 1500; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (find()) return find();
    }
    throw new Error(`${find} never held, after ${seen}`);
  };
  const press = async (name) => {
    const isNamed = (control) => (control.getAttribute("aria-label") ?? control.textContent).startsWith(name);
    const control = await until(() => [...document.querySelectorAll("button, [role=button]")].find(isNamed));
    control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await until(() => document.querySelector("[data-busy=false]"));
    await Promise.all([...document.querySelectorAll("main img")].map((image) => image.decode()));
    const lines = [...document.querySelectorAll("[role=status], .answer h3")];
    seen.push([name, ...lines.map((line) => line.textContent)]);
  };
  for (const [name] of steps) await press(name);
  return seen;
}

/** Each button, and then the answer's title and the status, if the screen has them. */
const STEPS = [
  ["tiles"],
  ["Tap the cards in"],
  ["Enter the cards", "36 edges still to enter", "36 edges still to enter"],
  ["fox head", "35 edges still to enter", "35 edges still to enter"],
  ["New"],
  ["Try an example", "There is a solution", "✓ Solved"],
  ["One at a time", "Step 1 of 9", "✓ Solved"],
  ["It does not fit", "Is this card like yours?", "✓ Solved"],
  ["3 Lay", "Step 1 of 9", "✓ Solved"],
  ["cubes"],
  ["Try an example", "Repaint 2 faces", "✓ Repaint 2 faces"],
  ["hexagon"],
  ["Try an example", "The ring closes", "✓ The ring closes"],
  ["tower"],
  ["Try an example", "The cubes stack", "✓ Solved"],
  ["yellow", "Is this cube like yours?", "✕ No solution"],
  ["Undo", "The cubes stack", "✓ Solved"],
  ["make", "Ready to print", "✓ Ready to print"],
  ["Design a new one", "Ready to print", "✓ Ready to print"],
];

test("Firefox", async () => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  });
  try {
    const page = await browser.newPage();
    await page.goto(PAGE);
    assert.deepEqual(await page.evaluate(mainPaths, STEPS), STEPS);
  } finally {
    await browser.close();
  }
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("WebKit", async () => {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (path, body) => {
    const reply = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await reply.json();
    assert.ok(reply.ok, JSON.stringify(value));
    return value;
  };
  try {
    for (let tries = 0; tries < 150 && !(await send("/status").catch(() => null)); tries++) await pause(200);
    const { sessionId } = await send("/session", {
      capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } },
    });
    await send(`/session/${sessionId}/url`, { url: PAGE });
    const script = `(${mainPaths})(arguments[0]).catch(String).then(arguments[1])`;
    assert.deepEqual(await send(`/session/${sessionId}/execute/async`, { script, args: [STEPS] }), STEPS);
  } finally {
    process.kill(-driver.pid);
  }
});
