const waiting: (() => unknown)[] = [];
let channel: MessageChannel | undefined;

/** Runs each action in a task of its own, in order, so that many samples make no long task. */
export function inTurn(action: () => unknown): void {
  channel ??= new MessageChannel();
  channel.port1.onmessage = () => waiting.shift()?.();
  waiting.push(action);
  channel.port2.postMessage(0);
}
