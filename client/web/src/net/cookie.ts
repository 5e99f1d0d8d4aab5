// The cookie in which the browser keeps its name and token. No script can read it, and Safari does
// not delete it after a week, as it does what a script has stored. See server/http/cookie.hpp.
import { root } from "../model/place";

/** The server tells the cookies of a host's pages apart by their origin and by this. */
export function urlWithCookie(route: string): string {
  return new URL(`${route}?root=${encodeURIComponent(root.pathname)}`, root).href;
}

let latest = Promise.resolve(true);

/** One at a time, or a late renewal could undo what follows it. Says whether the server agreed. */
function post(order: string): Promise<boolean> {
  const send = async () => {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 10_000);
    const response = await fetch(urlWithCookie("session"), {
      method: "POST",
      headers: { "Inarow-Sign-In": order },
      // Under the page's own policy, no-referrer, a browser may send `Origin: null`.
      referrerPolicy: "strict-origin",
      signal: patience.signal,
    });
    return response.ok;
  };
  return (latest = latest.then(send).catch(() => false));
}

export const cookie = {
  set: (name: string, token: string): Promise<boolean> =>
    post(encodeURIComponent(`${name} ${token}`)),
  renew: (): Promise<boolean> => post("renew"),
  forget: (): Promise<boolean> => post("forget"),
};
