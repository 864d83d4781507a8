// node run.js ENGINE JOB: answers the list of cases on standard input, with one of jobs.js.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import * as jobs from "./jobs.js";

const [folder, job] = process.argv.slice(2);

/** Each module's exports, under its path without the ending, such as "rules/judge". */
const engine = {};
for (const file of readdirSync(folder, { recursive: true })) {
  if (!file.endsWith(".js")) continue;
  engine[file.slice(0, -3)] = await import(pathToFileURL(join(folder, file)));
}

const cases = await json(process.stdin);
const answers = await Promise.all(cases.map((each) => jobs[job](engine, each)));
// JSON would write NaN and Infinity as null, and so hide a difference.
const spelt = (_, value) => (typeof value === "number" && !isFinite(value) ? `${value}` : value);
process.stdout.write(JSON.stringify(answers, spelt));
