// The page and the command agree.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { command, inRepository, visit } from "./harness.js";

function fixtures(part) {
  const names = readdirSync(inRepository(`fixtures/${part}`)).filter((name) => !name.endsWith(".jsonl"));
  assert.ok(names.length > 0);
  return names.map((name) => inRepository(`fixtures/${part}/${name}`));
}

for (const part of ["cubes", "hexagon"]) {
  visit(`every case of every ${part} fixture`, part, async (user, page) => {
    for (const file of fixtures(part)) {
      await user.load(file);
      assert.equal(await user.output(), command([part, file]));
      const answers = command([part, file, "--json"]).trimEnd().split("\n");
      for (const [index, answer] of answers.entries()) {
        if (answers.length > 1) await page.getByLabel("Case", { exact: true }).fill(String(index + 1));
        await user.settled();
        assert.equal(await user.json(), `${answer}\n`);
      }
    }
  });
}

visit(
  "every tiles fixture, in every search, and after the editor has rewritten it",
  "tiles",
  async (user) => {
    for (const file of fixtures("tiles")) {
      const ask = (flags, input) => command(["tiles", file, "--json", "--threads", "1", ...flags], input);
      const { distinct } = JSON.parse(ask(["--count"]));
      await user.load(file);
      await user.unfold(distinct ? "Other solutions" : "Why there is none");
      assert.equal(await user.json(), ask([]), file);
      if (distinct) {
        await user.press("Count");
        await user.sees(new RegExp(`^${distinct} distinct solution`));
      }
      // A browser's logarithms differ in the last digit, so its beam may find another board of that score.
      const scored = (json) =>
        json.split('"placements"')[0] + ask(["--verify", "-"], json).split('"faults"')[0];
      await user.press("Best board");
      assert.equal(scored(await user.json()), scored(ask(["--best"])), file);
      await user.unfold("Pictures");
      await user.add("unused");
      assert.match(await user.text(), /unused/);
      assert.equal(
        command(["tiles", "--count"], await user.text()),
        command(["tiles", "--count", file]),
        file,
      );
    }
  },
);

visit("a file in UTF-16", "cubes", async (user) => {
  const buffer = Buffer.from("\ufeff2\r\né a a a a a\r\nb b b b b é\r\n0\r\n", "utf16le");
  await user.load({ name: "cubes.txt", mimeType: "text/plain", buffer });
  assert.equal(await user.output(), "5\n");
});
