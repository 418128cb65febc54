// The one global beyond ECMAScript that the portable folders use; every runtime has it.
declare class TextDecoder {
  constructor(encoding: string, options?: { fatal?: boolean });
  decode(bytes: Uint8Array): string;
}
