import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { link } from "../model/connection";
import { identity } from "../model/identity";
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

function NewLink({ details, refresh, code }: SectionProps & { code: string }): JSX.Element {
  const { name, devices } = details;
  const isOpen = devices.some(({ expiresUnixMs }) => expiresUnixMs);
  // No event says that it has been used.
  useEffect(() => {
    const timer = isOpen ? setInterval(refresh, 2000) : undefined;
    return () => clearInterval(timer);
  }, [isOpen]);
  if (!isOpen) return <p role="status">The link has been used, or is no longer valid.</p>;
  return (
    <>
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
    </>
  );
}

export function Devices({ details, refresh }: SectionProps): JSX.Element {
  const { error, run } = useAttempt(refresh);
  /** The last link, with the details from before it, which do not list it. */
  const [made, setMade] = useState<{ code: string; before: Account }>();
  const makeLink = async () => {
    const code = randomToken();
    await link.ask("makeLink", { code });
    setMade({ code, before: details });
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
      {made && made.before !== details && (
        <NewLink details={details} refresh={refresh} code={made.code} />
      )}
    </section>
  );
}
