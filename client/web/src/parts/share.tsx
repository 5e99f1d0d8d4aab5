import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";

import { notify } from "../model/notices";
import { pathTo } from "../model/place";
import { t } from "../words/language";
import { Note } from "./basics";

export function linkTo(...parts: string[]): string {
  return location.origin + pathTo(...parts);
}

export function saveFile(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A browser may ask where to save it before it reads it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const copy = () => {
    field.current?.select();
    // The newer way is missing on plain HTTP, which is how friends on one network meet.
    notify(document.execCommand("copy") ? t("Copied.") : t("Select it and copy it."), 2000);
  };
  return (
    <div class="copyable">
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button class="primary" onClick={copy} aria-label={t("Copy: {label}", { label })}>
        {t("Copy")}
      </button>
    </div>
  );
}

function QrCode({ text }: { text: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={t("The link as a QR code")}
    >
      <path d={squares} />
    </svg>
  );
}

/** A link to pass on: by copying, by the phone's own means, or by a camera. */
export function Share({ label, link }: { label: string; link: string }): JSX.Element {
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  return (
    <div class="share">
      <Copyable label={label} text={link} />
      {"share" in navigator && (
        <button onClick={() => void navigator.share({ url: link }).catch(() => undefined)}>
          {t("Send it…")}
        </button>
      )}
      <QrCode text={link} />
      {isLocal && (
        <Note>
          {t(
            "This link works only on this computer. For others to use it, the server must listen on your network, and you must open it by that address.",
          )}
        </Note>
      )}
    </div>
  );
}
