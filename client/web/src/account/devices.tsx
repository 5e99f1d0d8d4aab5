import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { link } from "../model/connection";
import { account, identity } from "../model/identity";
import { forgetName } from "../model/naming";
import { notify } from "../model/notices";
import { isRefusal } from "../net/link";
import { randomToken } from "../net/random";
import { Dialog, Trouble } from "../parts/basics";
import { Copyable, Share, linkTo } from "../parts/share";
import { type Account, type Account_Device, ErrorCode } from "../protocol";
import { deviceName, deviceUseText } from "../words/account";
import { Leaving, useAttempt } from "./forms";

export interface SectionProps {
  details: Account;
  /** Fetches the details again. */
  refresh: () => void;
}

async function signOutHere(device: Account_Device | undefined): Promise<void> {
  // A token that was typed in, or came from an older link, may be another device's too.
  if (device && identity.value.isOwn) {
    await link.ask("signOut", { deviceId: device.id }).catch((error: unknown) => {
      // The person has been told what it costs. The server keeps the last device listed.
      if (!isRefusal(error, ErrorCode.NOT_ALLOWED, ErrorCode.NAME_NEEDED)) throw error;
    });
  }
  await forgetName();
}

/** Without a device, it is for a sign-in that the server refuses. */
export function SignOutHere(props: { label: string; device?: Account_Device }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const attempt = useAttempt(() => notify("you are signed out"));
  const signOut = () => attempt.run(() => signOutHere(props.device));
  return (
    <>
      <button class="slim" onClick={() => setAsking(true)}>
        {props.label}
      </button>
      {isAsking && (
        <Dialog title="Sign out of this browser?" onClose={() => setAsking(false)}>
          <Leaving action="Yes, sign out" attempt={attempt} onAgree={signOut} />
        </Dialog>
      )}
    </>
  );
}

function NewLink({ code, onClose }: { code: string; onClose: () => void }): JSX.Element {
  const { name } = account;
  // No event says that it has been used. A moderator's link, which has another id, may be listed too.
  useEffect(() => {
    const check = async () => {
      const { devices } = await link.ask("getAccount", {}, "account");
      if (devices.some(({ id }) => id === "link")) return;
      notify("the link has been used, or has expired");
      onClose();
    };
    const poll = () => link.state === "online" && void check().catch(onClose);
    const timer = setInterval(poll, 2000);
    return () => clearInterval(timer);
  }, []);
  return (
    <Dialog title="Add a device" onClose={onClose}>
      <p>
        Open this link on your other device. It works once, within ten minutes. Whoever opens it can
        play as you.
      </p>
      <Share
        label="Your sign-in link"
        link={`${linkTo("account")}#${new URLSearchParams({ name, code }).toString()}`}
      />
      <p>Or run this in a terminal:</p>
      <Copyable
        label="The command"
        text={`inarow login '${linkTo()}' --name=${name} --code=${code}`}
      />
    </Dialog>
  );
}

export function Devices({ details, refresh }: SectionProps): JSX.Element {
  const { error, run } = useAttempt(refresh);
  const [code, setCode] = useState("");
  const makeLink = async () => {
    const made = randomToken();
    await link.ask("makeLink", { code: made });
    setCode(made);
  };
  const close = () => {
    setCode("");
    refresh();
  };
  return (
    <section class="sheet">
      <h2>Your devices</h2>
      <ul class="devices">
        {details.devices.map((device) => (
          <li key={device.id}>
            <div>
              <span>
                <bdi>{deviceName(device)}</bdi>{" "}
                {device.current && <span class="tag live">this device</span>}
              </span>
              <small>{deviceUseText(device)}</small>
            </div>
            {device.current ? (
              <SignOutHere label="Sign out" device={device} />
            ) : (
              <button
                class="slim"
                onClick={() => run(() => link.ask("signOut", { deviceId: device.id }))}
              >
                {device.expiresUnixMs ? "Withdraw it" : "Sign it out"}
              </button>
            )}
          </li>
        ))}
      </ul>
      <Trouble error={error} />
      <button onClick={() => run(makeLink)}>Add a device</button>
      {code && <NewLink code={code} onClose={close} />}
    </section>
  );
}
