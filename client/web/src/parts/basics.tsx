import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { enterDialog } from "../model/dialogs";
import { pathTo } from "../model/place";
import { namePage } from "../model/tab";
import type { Player } from "../protocol";
import { paragraph, ratingText, versionText } from "../words";
import { t } from "../words/language";
import type { List } from "./hooks";

type TitleProps = { text: string; quiet?: boolean };

/** The page's name, for the tab too. Whoever arrives by keyboard or screen reader starts here. */
export function Title({ text, quiet, children }: RenderableProps<TitleProps>): JSX.Element {
  const element = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => namePage(text), [text]);
  useEffect(() => {
    if (document.activeElement === document.body || document.activeElement?.closest(".top")) {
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
  /** In a ladder's game, the number of the version that plays. */
  version?: number;
}

export function Name({ player, plain, unrated, to, version }: NameProps): JSX.Element | null {
  if (!player) return null;
  const name = <bdi>{player.name}</bdi>;
  const rating = (!unrated || !!version) && ratingText(player);
  return (
    <span class="name">
      {plain ? name : <a href={to ?? pathTo("players", player.name)}>{name}</a>}
      {player.bot && [" ", <span class="tag">{version ? versionText(version) : t("bot")}</span>]}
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
      {error.message}
    </p>
  ) : null;
}

type DeadEndProps = RenderableProps<{ title: string; way?: JSX.Element }>;

/** A page that has nothing to show but why, and a way on. */
export function DeadEnd({ title, way, children }: DeadEndProps): JSX.Element {
  return (
    <section class="sheet centred">
      <Title text={title} />
      <p>{children}</p>
      {way ?? <LinkButton to={pathTo()} label={t("Start a game")} primary />}
    </section>
  );
}

export function BadLink({
  error,
  ...way
}: {
  error: Error;
  to: string;
  label: string;
}): JSX.Element {
  return (
    <DeadEnd title={t("This link leads to no position")} way={<LinkButton {...way} primary />}>
      {paragraph(error.message, t("Check that the whole link was copied."))}
    </DeadEnd>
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
          <button onClick={more}>{t("Show more")}</button>
        </p>
      )}
    </>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  /** It holds nothing that could be lost, so a tap beside it or on one of its links closes it. */
  light?: boolean;
}

export function Dialog(props: RenderableProps<DialogProps>): JSX.Element {
  const { title, onClose, light, children } = props;
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => setTimeout(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  useLayoutEffect(() => enterDialog(() => element.current?.close()), []);
  const leave = ({ target, currentTarget, x, y }: JSX.TargetedMouseEvent<HTMLElement>) => {
    const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
    const isBeside = target === currentTarget && (x < left || x > right || y < top || y > bottom);
    if (isBeside || (target as Element).closest("a")) onClose();
  };
  return (
    <dialog ref={element} aria-label={title} onClose={onClose} onClick={light ? leave : undefined}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label={t("Close")} onClick={onClose} />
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
  menu: "M4 7h16M4 12h16M4 17h16",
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
