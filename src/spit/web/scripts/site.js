// Where the site lies. One that `spit export` wrote has no server, and may lie under any path.

const { root = "/", home = "/" } = document.documentElement.dataset;

export const site = {
  hasServer: !("static" in document.documentElement.dataset),
  root: new URL(root, location.href).pathname,
  /** The table's page in this page's language. */
  home: new URL(home, location.href).pathname,
};
