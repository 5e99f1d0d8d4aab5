// The second half of a double tap never acts, whatever has come under the finger by then.
// Nor does a key that is held down.

const doubleTapMs = 400;
/** A slow phone is late with the second half while it draws a new page. Nobody aims at one so soon. */
const newPageMs = 1200;
/** How far a finger strays between the two halves: within one control, and on to another. */
const strayPx = { within: 48, beyond: 20 };

const controls = "a, button, summary, select, label, [role=gridcell]";
/** These are made to be pressed again and again. */
const steppers = "[data-stepper]";
/** In these, a double tap selects a word. */
const texts = "textarea, input:not([type=checkbox], [type=radio])";

/** The last press that was let through. */
let first: { event: MouseEvent; control: Element | null; path: string } | undefined;

/** For a control whose tap has only prepared an act, which the next tap may complete at once. */
export function expectSecondTap(): void {
  first = undefined;
}

function controlOf({ target }: Event): Element | null {
  return target instanceof Element && !target.matches(texts) ? target.closest(controls) : null;
}

function isSecondHalf(event: MouseEvent, control: Element, byMouse: boolean): boolean {
  if (!first) return false;
  const isSame = control === first.control;
  const withinMs = isSame || first.path === location.pathname ? doubleTapMs : newPageMs;
  if (event.timeStamp - first.event.timeStamp > withinMs) return false;
  if (isSame && control.matches(steppers)) return false;
  // The system counts a mouse's clicks, by its owner's settings. Not every phone counts taps.
  if (byMouse) return event.detail > 1;
  const px = Math.hypot(event.screenX - first.event.screenX, event.screenY - first.event.screenY);
  return px < (isSame ? strayPx.within : strayPx.beyond);
}

export function ignoreDoubleTaps(): void {
  let [byMouse, isIgnored] = [true, false];
  const stop = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const press = (event: MouseEvent) => {
    const control = controlOf(event);
    isIgnored = control !== null && isSecondHalf(event, control, byMouse);
    if (isIgnored) stop(event);
    else first = { event, control, path: location.pathname };
  };
  // A click that comes from a key has no `detail`.
  const click = (event: MouseEvent) => {
    if (isIgnored && event.detail > 0) stop(event);
    isIgnored = false;
  };
  const hold = (event: KeyboardEvent) => {
    const isHeld = event.repeat && ["Enter", " "].includes(event.key);
    if (isHeld && controlOf(event)?.matches(steppers) === false) stop(event);
  };
  addEventListener("keydown", hold, true);
  addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"), true);
  // A tap ends with these two as well.
  addEventListener("mousedown", press, true);
  addEventListener("click", click, true);
}
