/** What spit/pages/calls.py puts before the calls' script. */
declare const CALLS: {
  messages: Record<string, string | Record<string, string>>;
  /** The addresses of the banner's styles and of the players' faces. */
  styles: string;
  faces: string;
};
