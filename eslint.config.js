import js from "@eslint/js";
import globals from "globals";

const SCRIPTS = "src/spit/web/scripts";

/** The page's folders, from the lowest up. Each may import only its own row and those before it. */
const LAYERS = [
  ["engine"],
  ["device"],
  ["session"],
  ["navigation"],
  ["board"],
  ["hud", "speech"],
  ["input", "calls"],
  ["screens"],
  ["entries", "worker"],
];
/** The screens that are a page's own. No other screen imports them. */
const WHOLE_PAGES = ["practice", "tournament", "replay", "articles", "admin"];

const ENGINE_STANDS_ALONE = "The engine imports nothing of the page from outside its folder.";
const ENGINE_POINTS_ONE_WAY = `${ENGINE_STANDS_ALONE} Its own order is rules, bots, table.`;

const ONE_WAY = "Only navigation/browser.js touches the address and the history.";

const HIDDEN_KEY = "BinaryExpression, TemplateLiteral:not([quasis.0.value.raw=/^\\w+\\./])";

function forbidImports(files, regex, message) {
  const rules = { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] };
  return { files: [`${SCRIPTS}/${files}`], rules };
}

function forbidFolders(files, folders) {
  const message = `Imports point one way: ${LAYERS.flat().join(", ")}.`;
  return forbidImports(files, `^\\.\\.?/(\\.\\./)?(${folders.join("|")})/`, message);
}

export default [
  { ignores: [".venv/", ".tools/", "src/spit/web/bundles/"] },
  js.configs.recommended,
  {
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      // Prettier wraps code, but not comments.
      "max-len": ["error", { code: 100 }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text must stay text: build elements instead.",
        })),
        { object: "document", property: "location", message: ONE_WAY },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: `CallExpression[callee.name="say"] > :first-child:matches(${HIDDEN_KEY})`,
          message: "Spell out a key's group, as in `card.${rank}`, so that the bundler finds it.",
        },
      ],
    },
  },
  {
    files: [`${SCRIPTS}/**`],
    ignores: [`${SCRIPTS}/navigation/browser.js`],
    rules: {
      "no-restricted-globals": [
        "error",
        {
          globals: ["history", "location", "navigation"].map((name) => ({
            name,
            message: ONE_WAY,
          })),
          checkGlobalObject: true,
        },
      ],
    },
  },
  // The engine is given no globals, so it can use no DOM and no timer.
  { ignores: [`${SCRIPTS}/engine/**`], languageOptions: { globals: globals.browser } },
  { files: [`${SCRIPTS}/worker/**`], languageOptions: { globals: { APP: "readonly" } } },
  {
    files: [`${SCRIPTS}/calls/**`, `${SCRIPTS}/entries/calls.js`],
    languageOptions: { globals: { CALLS: "readonly" } },
  },

  forbidFolders("*.js", LAYERS.slice(1).flat()),
  ...LAYERS.slice(0, -1).flatMap((layer, at) =>
    layer.map((folder) => forbidFolders(`${folder}/**`, LAYERS.slice(at + 1).flat())),
  ),
  forbidFolders("screens/**", [...WHOLE_PAGES, "entries", "worker"]),
  forbidImports("engine/*.js", "^\\.\\./", ENGINE_STANDS_ALONE),
  forbidImports("engine/*/*.js", "^\\.\\./\\.\\./", ENGINE_STANDS_ALONE),
  forbidImports("engine/rules/*.js", "^\\.\\./(\\.\\.|bots|table)/", ENGINE_POINTS_ONE_WAY),
  forbidImports("engine/bots/*.js", "^\\.\\./(\\.\\.|table)/", ENGINE_POINTS_ONE_WAY),
  { files: [`${SCRIPTS}/engine/constants.js`], rules: { "max-len": "off" } },
];
