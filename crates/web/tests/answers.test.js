// The page and the command agree.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { command, inRepository, visit } from "./harness.js";

function fixtures(part) {
  const files = readdirSync(inRepository(`fixtures/${part}`)).map((name) =>
    inRepository(`fixtures/${part}/${name}`),
  );
  assert.ok(files.length > 0);
  return files;
}

for (const part of ["cubes", "hexagon"]) {
  visit(`every case of every ${part} fixture`, part, async (user, page) => {
    for (const file of fixtures(part)) {
      await user.load(file);
      assert.equal(await user.shown("Output"), command([part, file]));
      const answers = command([part, file, "--json"]).trimEnd().split("\n");
      for (const [index, answer] of answers.entries()) {
        if (answers.length > 1) {
          await page.getByLabel("Case", { exact: true }).fill(String(index + 1));

          await user.settled();
        }
        assert.equal(await user.shown("JSON"), `${answer}\n`);
      }
    }
  });
}

visit(
  "every tiles fixture, in every search, and after the editor has rewritten it",
  "tiles",
  async (user) => {
    for (const file of fixtures("tiles")) {
      await user.load(file);
      for (const [task, ...flags] of [["Solve"], ["Best board", "--best"], ["Count", "--count"]]) {
        await user.press(task);
        const answers = [
          await user.shown("JSON"),
          command(["tiles", file, "--json", "--threads", "1", ...flags]),
        ];
        // A browser's logarithms differ in the last digit, so its beam may find another board of that score.
        const scored = (json) =>
          json.split('"placements"')[0] +
          command(["tiles", file, "--json", "--verify", "-"], json).split('"faults"')[0];
        assert.equal(...(task === "Best board" ? answers.map(scored) : answers), `${task} ${file}`);
      }
      await user.add("unused");
      assert.match(await user.box.inputValue(), /unused head/);
      assert.equal(
        command(["tiles", "--count"], await user.box.inputValue()),
        command(["tiles", "--count", file]),
        file,
      );
    }
  },
);

visit("a file in UTF-16", "cubes", async (user) => {
  const buffer = Buffer.from("\ufeff2\r\né a a a a a\r\nb b b b b é\r\n0\r\n", "utf16le");
  await user.load({ name: "cubes.txt", mimeType: "text/plain", buffer });
  assert.equal(await user.shown("Output"), "5\n");
});
