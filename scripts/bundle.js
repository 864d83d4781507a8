// Bundles each page's scripts and styles into web/bundles, which is what the server sends. The
// bundles are committed, so that installing Spit needs no Node. With --check it writes nothing, and
// fails if they are stale.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const WEB = fileURLToPath(new URL("../src/spit/web", import.meta.url));
const BUNDLES = join(WEB, "bundles");

/** Each bundle's name, without its ending, and the source that it starts from. */
const ENTRIES = [
  ["first", "scripts/first.js"],
  ["table", "scripts/table/main.js"],
  ["replay", "scripts/replay/main.js"],
  ["clipboard", "scripts/clipboard.js"],
  ["private-link", "scripts/pages/private-link.js"],
  ["article", "scripts/pages/article.js"],
  ["privacy", "scripts/pages/privacy.js"],
  ["choose-language", "scripts/pages/choose-language.js"],
  ["service-worker", "scripts/worker/service-worker.js"],
  ["table", "styles/table.css"],
  ["replay", "styles/replay.css"],
  ["article", "styles/article.css"],
  ["no-script", "styles/no-script.css"],
];

const { outputFiles, metafile } = buildSync({
  absWorkingDir: WEB,
  entryPoints: ENTRIES.map(([name, source]) => ({ in: source, out: name })),
  outdir: BUNDLES,
  write: false,
  metafile: true,
  bundle: true,
  format: "esm",
  // A linked node_modules would otherwise put its own place into the bundles.
  preserveSymlinks: true,
  charset: "utf8",
  // Names are kept and lines stay short, so that a failure report's line can be understood.
  minifyWhitespace: true,
  lineLimit: 200,
});
const fresh = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
// This has Chromium compile the whole script as it loads, and not bit by bit during the first taps.
fresh.set("table.js", `//# allFunctionsCalledOnLoad\n${fresh.get("table.js")}`);
fresh.set("licences.txt", licencesOf(Object.keys(metafile.inputs)));

/** The notices of the libraries that these files come from, which must travel with the bundles. */
function licencesOf(inputs) {
  const folders = inputs.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(folders)].map((folder) => {
    const name = folder.split("node_modules/").at(-1);
    return `${name}\n\n${readFileSync(join(WEB, folder, "LICENSE"), "utf8")}`;
  });
  return notices.sort().join("\n\n");
}

if (process.argv.includes("--check")) {
  const stored = new Map(
    readdirSync(BUNDLES).map((name) => [name, readFileSync(join(BUNDLES, name), "utf8")]),
  );
  const names = new Set([...fresh.keys(), ...stored.keys()]);
  const stale = [...names].filter((name) => fresh.get(name) !== stored.get(name));
  if (stale.length) {
    console.error(`These bundles are stale: ${stale.join(", ")}. Run: npm run bundle`);
    process.exitCode = 1;
  }
} else {
  rmSync(BUNDLES, { recursive: true, force: true });
  mkdirSync(BUNDLES);
  for (const [name, text] of fresh) writeFileSync(join(BUNDLES, name), text);
}
