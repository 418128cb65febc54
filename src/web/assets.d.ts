// The build imports these as text, style sheets minified.
declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

/** A hash of the source, which the build fills in. */
declare const BUILD: string;
