// What spit/pages/app.py writes in front of the worker's script. Paths start at the site's root.

declare const APP: {
  /** It changes whenever anything that is kept does. */
  version: string;
  /** A text that each page of this version holds, and no page of another. */
  mark: string;
  /** Each script, style and picture, with its hash. */
  files: Record<string, string>;
  /** For each address that works offline, where its copy is in each language. */
  pages: Record<string, Record<string, string>>;
  /** The languages whose code can begin an address. */
  prefixed: string[];
  /** The page that stands in for all others, in each language. A static site has none. */
  offline: Record<string, string> | null;
};
