// Bundles each page's scripts and styles into web/bundles, which is what the server sends. The
// bundles are committed, so that installing Spit needs no Node. With --check it writes nothing, and
// fails if they are stale. With --trace table.js:LINE:COLUMN it names the place in the sources that
// a failure report means.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename, join, relative } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { minify_sync as minify } from "terser";

const WEB = fileURLToPath(new URL("../src/spit/web", import.meta.url));
const BUNDLES = join(WEB, "bundles");
const ENGLISH = join(WEB, "../language/en");

/** The oldest browsers that can play. tests/web/test_oldest_browsers.py checks what this cannot. */
const OLDEST_BROWSERS = ["chrome98", "firefox104", "ios15.4", "safari15.4"];
/** This has Chromium compile the whole script as it loads, and not bit by bit in the first taps. */
const EAGER = "//# allFunctionsCalledOnLoad\n";

/** Each bundle's name, without its ending, and the source that it starts from. */
const ENTRIES = [
  ["practice", "scripts/entries/practice.js"],
  ["tournament", "scripts/entries/tournament.js"],
  ["calls", "scripts/entries/calls.js"],
  ["puzzle-worker", "scripts/entries/puzzle-worker.js"],
  ["replay", "scripts/entries/replay.js"],
  ["clipboard", "scripts/clipboard.js"],
  ["daily", "scripts/entries/daily.js"],
  ["picture", "scripts/entries/picture.js"],
  ["private-link", "scripts/entries/private-link.js"],
  ["admin", "scripts/entries/admin.js"],
  ["article", "scripts/entries/article.js"],
  ["privacy", "scripts/entries/privacy.js"],
  ["choose-language", "scripts/entries/choose-language.js"],
  ["service-worker", "scripts/worker/service-worker.js"],
  ["table", "styles/table.css"],
  ["table-late", "styles/table-late.css"],
  ["practice", "styles/practice.css"],
  ["tournament", "styles/tournament.css"],
  ["calls", "styles/calls.css"],
  ["picture", "styles/picture.css"],
  ["looks", "styles/looks.css"],
  ["replay", "styles/replay.css"],
  ["article", "styles/article.css"],
  ["scenes", "styles/scenes.css"],
  ["admin", "styles/admin.css"],
  ["no-script", "styles/no-script.css"],
];

/**
 * The table's script and its late part. The second imports the first, so all of the first lands in
 * the chunk that they share. That chunk is table.js, and the first's own file is left empty.
 */
const TABLE = [
  ["empty", "scripts/entries/table.js"],
  ["table-late", "scripts/entries/table-late.js"],
];

// first.js tells a browser that it is too old, so any browser must be able to read it.
const builds = [
  build(TABLE, OLDEST_BROWSERS, { splitting: true, chunkNames: "table" }),
  build(ENTRIES, OLDEST_BROWSERS),
  build([["first", "scripts/entries/first.js"]], ["es5"]),
];
const outputs = new Map(
  builds.flatMap(({ outputFiles }) => outputFiles.map(({ path, text }) => [basename(path), text])),
);
outputs.delete("empty.js");
// Terser rewrites the templates in which the keys are found.
const messageKeys = messageKeysOf(outputs);
squeeze("table.js");
const fresh = new Map([...outputs].filter(([name]) => !name.endsWith(".map")));
for (const name of ["table.js", "practice.js", "tournament.js"]) {
  fresh.set(name, EAGER + fresh.get(name));
}
fresh.set("message-keys.json", messageKeys);
fresh.set(
  "licences.txt",
  licencesOf(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

function build(entries, target, more) {
  return buildSync({
    absWorkingDir: WEB,
    entryPoints: entries.map(([name, source]) => ({ in: source, out: name })),
    outdir: BUNDLES,
    write: false,
    metafile: true,
    bundle: true,
    external: ["*.svg", "/app/*"],
    format: "esm",
    target,
    // A linked node_modules would otherwise put its own place into the bundles.
    preserveSymlinks: true,
    charset: "utf8",
    minify: true,
    // The maps are only for --trace, and are never written.
    sourcemap: "external",
    ...more,
  });
}

/** Takes 4% more off a script than esbuild does. It is slow, and only a first visit needs it. */
function squeeze(name) {
  const sourceMap = { content: outputs.get(`${name}.map`) };
  const options = { module: true, ecma: 2020, compress: { passes: 3 } };
  const { code, map } = minify(outputs.get(name), { ...options, sourceMap });
  outputs.set(name, `${code}\n`).set(`${name}.map`, map);
}

/** The file, line and column in the sources for a report's "table.js:LINE:COLUMN". */
function trace(place) {
  const [, name, line, column] = place?.match(/([\w-]+\.js):(\d+):(\d+)/) ?? [];
  if (!fresh.has(name)) return null;
  const map = new SourceMap(JSON.parse(outputs.get(`${name}.map`)));
  const linesAdded = fresh.get(name).startsWith(EAGER) ? 1 : 0;
  const found = map.findEntry(line - 1 - linesAdded, column - 1);
  if (!found.originalSource) return null;
  const source = relative(process.cwd(), join(BUNDLES, found.originalSource));
  return `${source}:${found.originalLine + 1}:${found.originalColumn + 1}`;
}

/**
 * The keys of the messages that each script names, which its page is then sent. A key that is
 * partly computed, such as `card.${rank}`, is given as "card.*".
 */
function messageKeysOf(bundles) {
  const known = readdirSync(ENGLISH)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => Object.keys(JSON.parse(readFileSync(join(ENGLISH, name), "utf8"))));
  const found = {};
  for (const [name, text] of bundles) {
    if (!name.endsWith(".js")) continue;
    const whole = text.match(/(?<=["`])\w+\.[\w.-]+(?=["`])/g) ?? [];
    const starts = text.match(/(?<=`)\w+\.[\w.-]*(?=\$\{)/g) ?? [];
    const keys = [
      ...whole.filter((key) => known.includes(key)),
      ...starts.filter((start) => known.some((key) => key.startsWith(start))).map((s) => `${s}*`),
    ];
    if (keys.length) found[basename(name, ".js")] = [...new Set(keys)].sort();
  }
  return `${JSON.stringify(found, null, 1)}\n`;
}

/** The notices of the libraries that these files come from, which must travel with the bundles. */
function licencesOf(inputs) {
  const folders = inputs.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(folders)].map((folder) => {
    const name = folder.split("node_modules/").at(-1);
    return `${name}\n\n${readFileSync(join(WEB, folder, "LICENSE"), "utf8")}`;
  });
  return notices.sort().join("\n\n");
}

if (process.argv[2] === "--trace") {
  const source = trace(process.argv[3]);
  if (source) console.log(source);
  else {
    console.error("Name a place in a bundle, such as: --trace table.js:2:3456");
    process.exitCode = 1;
  }
} else if (process.argv.includes("--check")) {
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
