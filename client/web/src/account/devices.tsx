import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { link } from "../model/connection";
import { account } from "../model/identity";
import { forgetName, unlistDevice } from "../model/naming";
import { notify } from "../model/notices";
import { randomToken } from "../net/random";
import { Dialog, Trouble } from "../parts/basics";
import { useAttempt } from "../parts/hooks";
import { Copyable, Share, linkTo } from "../parts/share";
import type { Account, Account_Device } from "../protocol";
import { deviceName, deviceTimesText } from "../words/account";
import { t } from "../words/language";
import { Leaving, signInLink } from "./forms";

export interface SectionProps {
  details: Account;
  /** Fetches the details again. */
  refresh: () => void;
}

export function SignOutHere({ label }: { label: string }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const attempt = useAttempt(() => notify(t("You are signed out.")));
  const signOut = () => attempt.run(() => unlistDevice().then(forgetName));
  return (
    <>
      <button class="slim" onClick={() => setAsking(true)}>
        {label}
      </button>
      {isAsking && (
        <Dialog title={t("Sign out of this browser?")} onClose={() => setAsking(false)}>
          <Leaving action={t("Yes, sign out")} attempt={attempt} onAgree={signOut} />
        </Dialog>
      )}
    </>
  );
}

function DeviceLines({ device }: { device: Account_Device }): JSX.Element {
  return (
    <div class="device">
      <span>
        <bdi>{deviceName(device)}</bdi>{" "}
        {device.current && <span class="tag live">{t("this device")}</span>}
      </span>
      <small>{deviceTimesText(device)}</small>
    </div>
  );
}

function SignOutOther(props: { device: Account_Device; onClose: () => void }): JSX.Element {
  const { device, onClose } = props;
  const { run, isBusy, error } = useAttempt(onClose);
  const signOut = () => link.ask("signOut", { deviceId: device.id });
  return (
    <Dialog title={t("Sign that device out?")} onClose={onClose}>
      <DeviceLines device={device} />
      <p>{t("To come back, it will need your password or a new sign-in link.")}</p>
      <Trouble error={error} />
      <button class="danger" disabled={isBusy} onClick={() => run(signOut)}>
        {t("Yes, sign out")}
      </button>
    </Dialog>
  );
}

function NewLink({ code, onClose }: { code: string; onClose: () => void }): JSX.Element {
  const { name } = account;
  // No event says that it has been used. A moderator's link, which has another id, may be listed too.
  useEffect(() => {
    const check = async () => {
      const { devices } = await link.ask("getAccount", {}, "account");
      if (devices.some(({ id }) => id === "link")) return;
      notify(t("The link has been used, or has expired."));
      onClose();
    };
    const poll = () => link.state === "online" && void check().catch(onClose);
    const timer = setInterval(poll, 2000);
    return () => clearInterval(timer);
  }, []);
  return (
    <Dialog title={t("Add a device")} onClose={onClose}>
      <p>
        {t(
          "Open this link on your other device. It works once, within ten minutes. Whoever opens it can play as you.",
        )}
      </p>
      <Share label={t("Your sign-in link")} link={signInLink({ name, code, from: "device" })} />
      <p>{t("Or run this in a terminal:")}</p>
      <Copyable
        label={t("The command")}
        text={`inarow login '${linkTo()}' --name=${name} --code=${code}`}
      />
    </Dialog>
  );
}

export function Devices({ details, refresh }: SectionProps): JSX.Element {
  const { error, run } = useAttempt(refresh);
  const [code, setCode] = useState("");
  const [unwanted, setUnwanted] = useState<Account_Device>();
  const makeLink = async () => {
    const made = randomToken();
    await link.ask("makeLink", { code: made });
    setCode(made);
  };
  const close = () => {
    setCode("");
    setUnwanted(undefined);
    refresh();
  };
  return (
    <section class="sheet">
      <h2>{t("Your devices")}</h2>
      <ul class="devices">
        {details.devices.map((device) => (
          <li key={device.id}>
            <DeviceLines device={device} />
            {device.current ? (
              <SignOutHere label={t("Sign out")} />
            ) : device.expiresUnixMs ? (
              <button
                class="slim"
                onClick={() => run(() => link.ask("signOut", { deviceId: device.id }))}
              >
                {t("Withdraw it")}
              </button>
            ) : (
              <button class="slim" onClick={() => setUnwanted(device)}>
                {t("Sign it out")}
              </button>
            )}
          </li>
        ))}
      </ul>
      <Trouble error={error} />
      <button onClick={() => run(makeLink)}>{t("Add a device")}</button>
      {code && <NewLink code={code} onClose={close} />}
      {unwanted && <SignOutOther device={unwanted} onClose={close} />}
    </section>
  );
}
