// Hooks that tie a component to its element's size and visibility, and to the engine's answers.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Size } from "../draw/scene";
import { type Resource, resource } from "../state/resource";

/** An element's width, and the `min-height` that the style sheet gives it. Null until it is laid out. */
export function useRoom(ref: RefObject<HTMLElement | null>): Size | null {
  const [room, setRoom] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const [width, height] = [
        element.clientWidth,
        Math.round(Number.parseFloat(getComputedStyle(element).minHeight)),
      ];
      setRoom((old) =>
        width === 0 || (old?.width === width && old.height === height) ? old : { width, height },
      );
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    // A lower window lowers `min-height` without resizing the element, which its content holds open.
    addEventListener("resize", measure);
    measure();
    return () => {
      observer.disconnect();
      removeEventListener("resize", measure);
    };
  }, [ref]);
  return room;
}

export function useOnScreen(ref: RefObject<HTMLElement | null>): boolean {
  const [onScreen, setOnScreen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setOnScreen(entries.at(-1)?.isIntersecting ?? false),
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return onScreen;
}

/** `load` follows the signals that it reads, and is replaced only when `owner` is. */
export function useResource<T>(
  owner: unknown,
  load: (signal: AbortSignal) => Promise<T> | undefined,
): Resource<T> {
  return useMemo(() => resource(load), [owner]).value;
}
