/** What web/build writes into site.js. */
declare const SITE: { version: string; files: string[] };
