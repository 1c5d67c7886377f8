// What outlasts a reload: the browser's storage, and links.

export const MOST_FILE_BYTES = 2_000_000;
export const MOST_LINK_LENGTH = 100_000;

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`rotamatch.${key}`);
  } catch {
    return null;
  }
}

/** False if the browser refuses, as it may in a private window. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`rotamatch.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/** The puzzle goes after the `#`, which a browser never sends to a host. */
export function linkTo(part: string, text: string): string {
  return `${location.href.split("#")[0]}#${new URLSearchParams({ part, text })}`;
}

/** Takes the link out of the address, so that a reload keeps later edits. */
export function takeLink(): { part: string; text: string | null } | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  const part = fields.get("part");
  if (part === null) return null;
  const isTooLong = location.hash.length > MOST_LINK_LENGTH;
  history.replaceState(null, "", location.href.split("#")[0]);
  return { part, text: isTooLong ? null : (fields.get("text") ?? "") };
}
