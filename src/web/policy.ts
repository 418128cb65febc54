// To a script, what a Content-Security-Policy blocks fails just as it does on a broken network.

/** A browser may tell of a violation only a moment after the error that it caused. */
const VIOLATION_MS = 100;

/** The result, called after a failure, tells whether the policy has since blocked such an address. */
export function watchPolicy(
  matches: (address: string) => boolean,
  signal: AbortSignal,
): () => Promise<boolean> {
  let isBlocked = false;
  const onViolation = ({ disposition, blockedURI }: SecurityPolicyViolationEvent): void => {
    isBlocked ||= disposition === "enforce" && matches(blockedURI);
  };
  addEventListener("securitypolicyviolation", onViolation, { signal });
  return () => new Promise((tell) => setTimeout(() => tell(isBlocked), VIOLATION_MS));
}

/** Whether the policy forbids a fetch that has failed. That may have begun before anyone listened. */
export async function isForbidden(url: URL): Promise<boolean> {
  const trial = new AbortController();
  const wasBlocked = watchPolicy((address) => url.href.startsWith(address), trial.signal);
  await fetch(url, { method: "HEAD" }).catch(() => {});
  return wasBlocked().finally(() => trial.abort());
}
