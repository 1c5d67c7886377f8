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
async function mainPaths() {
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
    seen.push(`${name}: ${document.querySelector("[role=status]").textContent}`);
  };
  for (const name of [
    "tiles",
    "Clear",
    "Piece 0, top",
    "Undo",
    "Count",
    "cubes",
    "Cube 2, back",
    "hexagon",
    "Piece 0, bottom",
    "tower",
    "Cube 1, top",
    "make",
    "Design a new one",
  ])
    await press(name);
  return seen;
}

const EXPECTED = [
  "tiles: ✓ Solved",
  "Clear: ✓ Solved",
  "Piece 0, top: 1 edge still to enter",
  "Undo: ✓ Solved",
  "Count: ✓ 1 distinct solution",
  "cubes: ✓ Repaint 2 faces",
  "Cube 2, back: ✓ Repaint 2 faces",
  "hexagon: ✓ The ring closes",
  "Piece 0, bottom: ✓ The ring closes",
  "tower: ✓ Solved",
  "Cube 1, top: ✕ No solution",
  "make: ✓ Ready to print",
  "Design a new one: ✓ Ready to print",
];

test("Firefox", async () => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  });
  try {
    const page = await browser.newPage();
    await page.goto(PAGE);
    assert.deepEqual(await page.evaluate(mainPaths), EXPECTED);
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
    const script = `(${mainPaths})().catch(String).then(arguments[0])`;
    assert.deepEqual(await send(`/session/${sessionId}/execute/async`, { script, args: [] }), EXPECTED);
  } finally {
    process.kill(-driver.pid);
  }
});
