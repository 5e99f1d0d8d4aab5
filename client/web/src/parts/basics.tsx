import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { pathTo } from "../model/place";
import { namePage } from "../model/tab";
import type { Player } from "../protocol";
import { ratingText, sentence } from "../words";
import type { List } from "./hooks";

type TitleProps = { text: string; quiet?: boolean };

/** The page's name, for the tab too. Whoever arrives by keyboard or screen reader starts here. */
export function Title({ text, quiet, children }: RenderableProps<TitleProps>): JSX.Element {
  const element = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => namePage(text), [text]);
  useEffect(() => {
    if (document.activeElement === document.body || document.activeElement?.closest("nav")) {
      element.current?.focus({ preventScroll: true });
    }
  }, []);
  return (
    <h1 ref={element} tabIndex={-1} class={quiet ? "unseen" : undefined}>
      {children ?? <bdi>{text}</bdi>}
    </h1>
  );
}

interface NameProps {
  player: Player | undefined;
  /** Without a link. */
  plain?: boolean;
  unrated?: boolean;
  /** Where it leads, if not to the player's page. */
  to?: string;
}

export function Name({ player, plain, unrated, to }: NameProps): JSX.Element | null {
  if (!player) return null;
  const name = <bdi>{player.name}</bdi>;
  const rating = !unrated && ratingText(player);
  return (
    <span class="name">
      {plain ? name : <a href={to ?? pathTo("players", player.name)}>{name}</a>}
      {player.bot && [" ", <span class="tag">bot</span>]}
      {rating && [" ", <span class="rating">{rating}</span>]}
    </span>
  );
}

export function LinkButton(props: { to: string; label: string; primary?: boolean }): JSX.Element {
  return (
    <a class={props.primary ? "button primary" : "button"} href={props.to}>
      {props.label}
    </a>
  );
}

export function Note({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="note">{children}</p>;
}

export function Trouble({ error }: { error: Error | undefined }): JSX.Element | null {
  return error ? (
    <p class="trouble" role="alert">
      {sentence(error.message)}
    </p>
  ) : null;
}

/** A page that has nothing to show but why. */
export function DeadEnd({ title, children }: RenderableProps<{ title: string }>): JSX.Element {
  return (
    <section class="sheet centred">
      <Title text={title} />
      <p>{children}</p>
      <LinkButton to={pathTo()} label="Start a game" primary />
    </section>
  );
}

interface ListedProps<Item> {
  list: List<Item>;
  empty: string;
  children: (items: Item[]) => ComponentChildren;
}

export function Listed<Item>({ list, empty, children }: ListedProps<Item>): JSX.Element {
  const { value, error, more } = list;
  return (
    <>
      <Trouble error={error} />
      {value && (value.length > 0 ? children(value) : !more && <Note>{empty}</Note>)}
      {more && (
        <p>
          <button onClick={more}>Show more</button>
        </p>
      )}
    </>
  );
}

type DialogProps = RenderableProps<{ title: string; onClose: () => void }>;

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => setTimeout(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

const icons = {
  close: "M6 6l12 12M18 6L6 18",
  first: "M7 6v12M18 6l-7 6 7 6",
  previous: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M17 6v12M6 6l7 6-7 6",
  sound: "M4 10v4h4l5 4V6l-5 4zM16.5 9a4 4 0 010 6M19 6.5a8 8 0 010 11",
  silence: "M4 10v4h4l5 4V6l-5 4zM17 9.5l5 5M22 9.5l-5 5",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  person: "M12 12a4 4 0 100-8 4 4 0 000 8zM4.5 20.5a7.5 6 0 0115 0",
};

export function Icon({ name }: { name: keyof typeof icons }): JSX.Element {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}

type IconButtonProps = { icon: keyof typeof icons; label: string } & JSX.ButtonHTMLAttributes;

export function IconButton({ icon, label, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button class="icon" aria-label={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
