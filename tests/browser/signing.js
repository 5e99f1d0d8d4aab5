// What the tests of accounts do on the page.
import { press, sees } from "./rig.js";

/** The space at its end is part of it. */
export const password = "three in a röw ";

export const openAccount = (page) => page.locator(".me").click();
export const isCalled = (page, name) =>
  page.locator(".me").getByText(name, { exact: true }).waitFor();

export async function setPassword(page) {
  await openAccount(page);
  await page.getByLabel("New password").fill(password);
  await press(page, "Set the password");
  await sees(page, "Your password signs you in");
}

export async function signIn(page, name, secret, label = "Password") {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel(label, { exact: true }).fill(secret);
  await press(page, "Sign in");
}

/** Returns the link. */
export async function addDevice(page) {
  await openAccount(page);
  await press(page, "Add a device");
  return page.getByLabel("Your sign-in link", { exact: true }).inputValue();
}
