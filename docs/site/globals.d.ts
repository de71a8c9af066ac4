// What the site's scripts take from elsewhere: the search's index, and Node.js.

interface Section {
  page: string;
  heading: string;
  url: string;
  text: string;
}

declare const sections: Section[];

declare const process: { argv: string[]; exitCode: number };
declare module "node:fs" {
  function readFileSync(descriptor: number, encoding: string): string;
}
declare function require(katex: string): { renderToString(tex: string, options: object): string };
