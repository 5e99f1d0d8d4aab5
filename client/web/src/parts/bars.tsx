import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Most waits are over before anyone need be told. */
export function Delayed({ ms, children }: RenderableProps<{ ms: number }>): JSX.Element | null {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), ms);
    return () => clearTimeout(timer);
  }, []);
  return due ? <>{children}</> : null;
}

type BarProps = RenderableProps<{ text: ComponentChildren; alarm?: boolean }>;

/** Some news, with the buttons that answer it. */
export function Bar({ text, alarm, children }: BarProps): JSX.Element {
  return (
    <div class={alarm ? "bar alarm" : "bar"}>
      <span>{text}</span>
      {children}
    </div>
  );
}
