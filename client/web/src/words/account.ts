// What the page says about signing in, and about a player's devices.
import { type Account, type Account_Device, ErrorCode } from "../protocol";
import { dateText, isolated, paragraph } from "../words";
import { t } from "./language";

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
  const [browser, system] = [first(browsers), first(systems)];
  if (!browser || !system) return browser ?? system ?? "";
  return t("{browser} on {system}", { browser, system });
}

export function deviceName({ label, expiresUnixMs }: Account_Device): string {
  return expiresUnixMs ? t("An unused sign-in link") : label || t("A device without a name");
}

/** Whatever is known of when it was added and used. */
export function deviceTimesText(device: Account_Device): string {
  const { addedUnixMs, expiresUnixMs, online, usedUnixMs } = device;
  if (expiresUnixMs) return t("Works until {date}", { date: dateText(expiresUnixMs) });
  const added = addedUnixMs && t("Added {date}", { date: dateText(addedUnixMs) });
  const used = usedUnixMs && t("Last used {date}", { date: dateText(usedUnixMs) });
  return [added, online ? t("In use now") : used].filter(Boolean).join(" · ");
}

/** Why the browser's sign-in no longer works. Without a code, it is the cookie that has gone. */
export function lockedOutText(who: string, code?: ErrorCode): string | undefined {
  const name = isolated(who);
  if (code === undefined)
    return t("This browser is no longer signed in as {name}. Its cookies may have been cleared.", {
      name,
    });
  if (code === ErrorCode.WRONG_TOKEN)
    return t("This device has been signed out of {name}.", { name });
  if (code === ErrorCode.NO_SUCH_PLAYER)
    return t("The account {name} has been deleted, or this server no longer has it.", { name });
  return undefined;
}

export function hasOtherDevice({ devices }: Account): boolean {
  return devices.some(({ current, expiresUnixMs }) => !current && !expiresUnixMs);
}

/** What it costs if this browser forgets the name. */
export function leavingText(details: Account): string {
  const name = isolated(details.name);
  if (details.hasPassword)
    return t("This browser will forget {name}. Your password signs it in again.", { name });
  if (hasOtherDevice(details))
    return t(
      "This browser will forget {name}, which has no password. To come back, you will need a link from one of your other devices.",
      { name },
    );
  return t(
    "{name} has no password, and the server knows of no other device. If this browser forgets the name, you lose it for good, with its ratings and games. Set a password first to keep it.",
    { name },
  );
}

export function forgettingText(name: string): string {
  const loss = name
    ? t("This browser will forget its sign-in for {name}.", { name: isolated(name) })
    : t("This browser will forget its earlier sign-in.");
  return paragraph(
    loss,
    t("Without a password or another device, that name is then lost for good."),
  );
}

export function noPasswordsText(isEncrypted: boolean): string {
  return isEncrypted
    ? t(
        "This server takes no passwords here, because it keeps no name for good or cannot tell that the connection is encrypted.",
      )
    : t(
        "Passwords are not used here, because this connection is not encrypted and others could read them.",
      );
}
