// Where each screen goes at each step. test_scripts.py runs this.
/* eslint max-len: ["error", 110] -- for the tables */
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { arrivalOf, route, stepsAt } from "../../src/spit/web/scripts/navigation/route.js";

const web = (path) => new URL(`../../src/spit/web/${path}`, import.meta.url);
const ticket = { game: "G", key: "k" };
const own = { game: "G", key: null, onDevice: true };
const search = { id: "S", whole: false };
const at = (name, more) => ({ name, id: name === "seeking" ? "S" : "G", can_wait: true, ...more });
const people = (name) => ({ name, ticket, withPeople: true });
const dealing = (kind) => ({ name: "new", wanted: { kind } });
const [SEEKING, URGENT] = [at("seeking"), at("table", { can_wait: false })];
const [PAGE, HALL] = [{ first: "start" }, { first: "start", tournament: "T" }];

// prettier-ignore
const SCREENS = {
  "home":                  { here: { name: "home" } },
  "home, inviting":        { here: { name: "home" }, place: at("inviting") },
  "home, friend has come": { here: { name: "home" }, place: at("table") },
  "home, seeking":         { here: { name: "home" }, place: SEEKING },
  "home, game put aside":  { here: { name: "home" }, games: [own] },
  "home, game not begun":  { here: { name: "home" }, games: [{ ...own, isUnbegun: true }] },
  "home, daily put aside": { here: { name: "home" }, games: [ticket] },
  "friend's link":         { here: { name: "accept" }, asked: { name: "accept", ticket } },
  "invitation":            { here: people("invitation"), place: at("inviting") },
  "search":                { here: { name: "search", search }, place: SEEKING },
  "search, since ended":   { here: { name: "search", search } },
  "solo, seeking":         { here: { name: "solo", ticket: own }, games: [own], place: SEEKING },
  "learning, invited":     { here: { name: "tutorial", fromInvitation: true }, asked: dealing("tutorial") },
  "race":                  { here: people("race"), place: URGENT },
  "race, not begun":       { here: people("race"), place: at("table") },
  "race, no network":      { here: people("race") },
  "result with people":    { here: people("result"), place: at("result") },
  "watching":              { here: { name: "watch", ticket }, asked: { name: "watch", ticket } },
  "solo":                  { here: { name: "solo", ticket: own }, games: [own] },
  "solo, inviting":        { here: { name: "solo", ticket: own }, games: [own], place: at("inviting") },
  "solo, since ended":     { here: { name: "solo", ticket: own } },
  "solo result":           { here: { name: "result", ticket: own, whole: {} } },
  "daily result":          { here: { name: "result", ticket } },
  "tutorial":              { here: { name: "tutorial", ticket: own }, asked: dealing("tutorial") },
  "position":              { here: { name: "position", ticket: own, whole: {}, fromReplay: true } },
  "position's result":     { here: { name: "result", ticket: own, whole: {}, fromReplay: true } },
  "rung":                  { here: { name: "solo", ticket: own, fromLadder: true }, games: [own] },
  "rung's result":         { here: { name: "result", ticket: own, whole: {}, fromLadder: true } },
  "notice":                { here: { name: "notice" } },
  "connecting":            { here: { name: "connecting" } },
  "article or ladder":     { ...PAGE, here: { name: "start" } },
  "challenge":             { ...PAGE, here: { name: "solo", ticket: own }, games: [own] },
  "challenge's result":    { ...PAGE, here: { name: "result", ticket: own, whole: {} } },
  "sprint or puzzle":      { ...PAGE, here: { name: "drill" } },
  "replay's moment":       { ...PAGE, here: { name: "drill", fromReplay: true } },
  "hall":                  { ...HALL, here: { name: "start" } },
  "hall's warm-up":        { ...HALL, here: { name: "warm-up", ticket: own, whole: {} } },
  "hall's watching":       { ...HALL, here: { name: "watch", ticket } },
  "hall's race":           { ...HALL, here: people("race") },
  "hall's result":         { ...HALL, here: people("result") },
};

// "=" is the same screen, and "?" the same with the question over it. A path is another page. The
// last two columns are a call to the game C, and to one in the tournament T.
const TABLE = `
  screen                 back         forward  reload    language  home  link  call    cup
  home                   outside      =        =         =         =     away  race C  /tournaments/T
  home, inviting         outside      =        =         =         =     away  race C  /tournaments/T
  home, friend has come  outside      =        =         =         =     away  race C  /tournaments/T
  home, seeking          outside      =        =         =         =     away  race C  /tournaments/T
  home, game put aside   outside      =        =         =         =     away  race C  /tournaments/T
  friend's link          outside      =        accept G  accept G  home  away  race C  /tournaments/T
  invitation             home         =        =         =         home  away  race C  /tournaments/T
  search                 home, stops  =        =         =         home  away  race C  /tournaments/T
  search, since ended    home, stops  =        home      home      home  away  race C  /tournaments/T
  solo, seeking          home         =        =         =         home  away  race C  /tournaments/T
  learning, invited      accept       =        new       new       home  away  race C  /tournaments/T
  race                   ?            =        =         =         ?     ?     =       =
  race, not begun        ?            =        =         =         ?     ?     =       =
  race, no network       ?            =        =         =         ?     ?     =       =
  result with people     home         =        =         =         home  away  race C  /tournaments/T
  watching               home         =        =         =         home  away  race C  /tournaments/T
  solo                   home         =        =         =         home  away  race C  /tournaments/T
  solo, inviting         home         =        =         =         home  away  race C  /tournaments/T
  solo, since ended      home         =        home      home      home  away  race C  /tournaments/T
  solo result            home         =        =         =         home  away  race C  /tournaments/T
  daily result           home         =        =         =         home  away  race C  /tournaments/T
  tutorial               home         =        new       new       home  away  race C  /tournaments/T
  position               outside      =        =         =         home  away  race C  /tournaments/T
  position's result      outside      =        =         =         home  away  race C  /tournaments/T
  rung                   outside      =        =         =         home  away  race C  /tournaments/T
  rung's result          outside      =        =         =         home  away  race C  /tournaments/T
  notice                 home         =        home      home      home  away  race C  /tournaments/T
  connecting             home         =        home      home      home  away  race C  /tournaments/T
  article or ladder      outside      =        =         =         /     away  /?call  /tournaments/T
  challenge              start        =        =         =         /     away  /?call  /tournaments/T
  challenge's result     start        =        =         =         /     away  /?call  /tournaments/T
  sprint or puzzle       start        =        =         =         /     away  /?call  /tournaments/T
  replay's moment        outside      =        =         =         /     away  /?call  /tournaments/T
  hall                   outside      =        =         =         /     away  /?call  race C
  hall's warm-up         start        =        =         =         /     away  /?call  race C
  hall's watching        start        =        =         =         /     away  /?call  race C
  hall's race            ?            =        =         =         ?     ?     =       =
  hall's result          start        =        =         =         /     away  /?call  race C`;

// How a page opens when it is not reloaded: from outside, by the logo on another page, by "Back to
// your game", and for a call. The screen is the one that the tab showed last.
const ARRIVALS = `
  screen                 open          enter   resume        called
  home                   home          home    home          home
  home, inviting         invitation G  home    invitation G  invitation G
  home, friend has come  race G        home    race G        race G
  home, seeking          search S      home    home          home
  home, game put aside   home          home    solo G        home
  invitation             invitation G  home    invitation G  invitation G
  search                 search S      home    home          home
  search, since ended    home          home    home          home
  race                   race G        race G  race G        race G
  result with people     result G      home    home          home
  solo                   solo G        home    solo G        home
  solo, inviting         solo G        home    solo G        invitation G
  solo result            home          home    home          home`;

// The same for a player who has the site open onto cards. "new" is a game that is dealt at once.
const ONTO_CARDS = `
  screen                 opens         by the logo  reloaded  goes home  goes back
  home                   new           home         home      home       outside
  connecting             new           home         new       home       home
  home, inviting         invitation G  home         home      home       outside
  home, friend has come  race G        home         home      home       outside
  home, seeking          search S      home         home      home       outside
  home, game put aside   solo G        home         home      home       outside
  home, game not begun   new           home         home      home       outside
  home, daily put aside  home          home         home      home       outside
  friend's link          accept G      accept G     accept G  home       outside
  watching               watch G       watch G      watch G   home       home
  race                   race G        race G       race G    ?          ?
  solo                   solo G        home         solo G    home       home
  solo result            new           home         =         home       home`;

const usual = { usual: { kind: "computer" } };
const called = (tournament) => ({ place: { name: "table", id: "C", tournament } });
const STEPS = {
  reload: [arrivalOf("reload", false, true)],
  language: [arrivalOf("navigate", true, true)],
  call: ["call", called(null)],
  cup: ["call", called("T")],
  open: [arrivalOf("navigate", false, false)],
  enter: [arrivalOf("navigate", false, true)],
  opens: ["open", usual],
  "by the logo": ["enter", usual],
  reloaded: ["reload", usual],
  "goes home": ["home", usual],
  "goes back": ["back", usual],
  resume: ["enter", { asked: { name: "resume" } }],
  called: ["enter", { asked: { name: "called" } }],
};

function go(facts, column) {
  const [step, more] = STEPS[column] ?? [column];
  return route(step, { first: "home", ...facts, ...more });
}

function inWords({ name, path, ticket, search, stopsSearch, dialogs = [] }) {
  if (path !== undefined) return `/${path}`;
  const words = [name, ticket?.game, search?.id, ...dialogs].filter(Boolean).join(" ");
  return stopsSearch ? `${words}, stops` : words;
}

function rowsOf(table) {
  const rows = table.trim().split("\n");
  const [[, ...columns], ...rest] = rows.map((row) => row.trim().split(/ {2,}/));
  return rest.flatMap(([screen, ...cells]) => columns.map((step, n) => [screen, step, cells[n]]));
}

for (const [screen, step, cell] of [TABLE, ARRIVALS, ONTO_CARDS].flatMap(rowsOf)) {
  test(`${screen}: ${step}`, () => {
    const same = inWords(SCREENS[screen].here);
    const expected = { "=": same, "?": `${same} give-up` }[cell] ?? cell;
    assert.equal(inWords(go(SCREENS[screen], step)), expected);
  });
}

test("the table has every screen", () => {
  const source = readFileSync(web("scripts/navigation/route.js"), "utf8");
  const names = source.match(/@typedef \{([^}]*)\} Name/)[1].match(/(?<=")[a-z-]+(?=")/g);
  const covered = rowsOf(TABLE).map(([screen]) => SCREENS[screen].here.name);
  assert.deepEqual(new Set(covered), new Set(names));
});

const templates = readdirSync(web("templates"), { recursive: true })
  .filter((name) => name.endsWith(".html"))
  .map((name) => readFileSync(web(`templates/${name}`), "utf8"));
const found = templates.join().match(/(?<=<dialog [^>]*?\bid="|call sheet\(")[a-z-]+(?=")/g);
const ASK_OR_TELL = ["give-up", "sure", "missed", "install", "menu"];

for (const dialog of new Set([...found, "menu"])) {
  test(`the dialog ${dialog}, over every screen`, () => {
    for (const facts of Object.values(SCREENS)) {
      const under = { ...facts, here: { ...facts.here, dialogs: [dialog] } };
      assert.equal(inWords(go(under, "back")), inWords(facts.here));
      assert.equal(go(under, "forward"), under.here);
      assert.ok(stepsAt(under.here) > 0);
      for (const step of ["home", "link"]) assert.deepEqual(go(under, step), go(facts, step));
      for (const step of ["reload", "language"]) {
        const { name, dialogs } = go(under, step);
        const stays = [facts.here.name, "new"].includes(name) && !ASK_OR_TELL.includes(dialog);
        assert.deepEqual(dialogs, stays ? [dialog] : []);
      }
    }
  });
}

test("Back closes one dialog at a time, and each screen has the steps that lead out of it", () => {
  for (const facts of Object.values(SCREENS).filter(({ here }) => here.name !== "race")) {
    let here = { ...facts.here, dialogs: ["opponent", "house"] };
    for (let left = stepsAt(here); left > 0; left--) {
      assert.equal(stepsAt((here = go({ ...facts, here }, "back"))), left - 1);
      assert.notEqual(here.name, "outside");
    }
    assert.equal(go({ ...facts, here }, "back").name, "outside");
  }
});

test("a clock that runs against the player comes before all that an address asks", () => {
  for (const asked of [dealing("daily"), { name: "accept" }, { name: "watch" }]) {
    const facts = { here: { name: "home" }, asked, place: URGENT };
    assert.equal(inWords(go(facts, "open")), "race G");
  }
});

test("the server's word moves a player who is idle, and not one who is playing", () => {
  const after = (screen, place) => inWords(go({ ...SCREENS[screen], place }, "return"));
  assert.equal(after("home", URGENT), "race G");
  assert.equal(after("home", at("inviting")), "home");
  assert.equal(after("solo", { ...URGENT, id: "C" }), "solo G");
  assert.equal(after("race", { ...URGENT, tournament: "T" }), "/tournaments/T");
});
