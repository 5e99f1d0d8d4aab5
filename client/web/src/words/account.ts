// What the page says about signing in, and about a player's devices.
import { type Account, type Account_Device, ErrorCode } from "../protocol";
import { dateText, isolated } from "../words";

/** Most browsers also claim to be those further down. */
const browsers = {
  Edge: /Edg/,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari/,
};
const systems = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  Linux: /Linux/,
};

/** Such as "Firefox on Android". */
export function deviceLabel(userAgent: string): string {
  const first = (signs: Record<string, RegExp>) =>
    Object.entries(signs).find(([, sign]) => sign.test(userAgent))?.[0];
  const [browser = "A browser", system] = [first(browsers), first(systems)];
  return system ? `${browser} on ${system}` : browser;
}

export function deviceName({ label, expiresUnixMs }: Account_Device): string {
  return expiresUnixMs ? "An unused sign-in link" : label || "A device without a name";
}

export function deviceUseText({ expiresUnixMs, online, usedUnixMs }: Account_Device): string {
  if (expiresUnixMs) return `Works until ${dateText(expiresUnixMs)}`;
  if (online) return "In use now";
  return usedUnixMs ? `Last used ${dateText(usedUnixMs)}` : "Its last use is not known";
}

/** Why the browser's sign-in no longer works. Without a code, it is the cookie that has gone. */
export function lockedOutText(name: string, code?: ErrorCode): string | undefined {
  const who = isolated(name);
  if (code === undefined)
    return `This browser is no longer signed in as ${who}. Its cookies may have been cleared.`;
  if (code === ErrorCode.WRONG_TOKEN) return `This device has been signed out of ${who}.`;
  if (code === ErrorCode.NO_SUCH_PLAYER)
    return `The account ${who} has been deleted, or this server no longer has it.`;
  return undefined;
}

/** What it costs if this browser forgets the name. */
export function leavingText({ name, hasPassword, devices }: Account): string {
  const who = isolated(name);
  if (hasPassword) return `This browser will forget ${who}. Your password signs it in again.`;
  if (devices.some(({ current, expiresUnixMs }) => !current && !expiresUnixMs))
    return `This browser will forget ${who}, which has no password. To come back, you will need a link from one of your other devices.`;
  return `${who} has no password, and the server knows of no other device. If this browser forgets the name, you lose it for good, with its ratings and games. Set a password first to keep it.`;
}

export function forgettingText(name: string): string {
  const who = name ? isolated(name) : "its earlier name";
  return `This browser will forget its sign-in for ${who}. Without a password or another device, that name is then lost for good.`;
}

export function noPasswordsText(isEncrypted: boolean): string {
  return isEncrypted
    ? "This server takes no passwords here, because it keeps no name for good or cannot tell that the connection is encrypted."
    : "Passwords are not used here, because this connection is not encrypted and others could read them.";
}
