/** That file and its imports as the text of a script, which declares its exports as `bundled`. */
declare module "*?bundled" {
  const script: string;
  export default script;
}

declare module "events/events.js" {
  export { EventEmitter } from "node:events";
}
