// Reads and writes the part of a URL after `#`.

import { type Link, LinkError } from "./link";
import { pack, unpack } from "./packed";
import { readShort, writeShort } from "./short";

/** Takes a fragment, with or without the URL before it. Throws a `LinkError`. */
export function readLink(url: string): Link {
  const fragment = url.slice(url.indexOf("#") + 1).trim();
  const [prefix, version] = /^v(\d+)(?:=|%3D|$)/i.exec(fragment) ?? [];
  if (prefix === undefined) return readShort(fragment);
  if (version === "1") return unpack(fragment.slice(prefix.length));
  throw new LinkError(
    "This link comes from a newer version of warplens, which this one cannot read. Open it on the site where it was made.",
  );
}

/** The shortest fragment that holds the whole link, with its `#`. */
export function writeLink(link: Link): string {
  return `#${writeShort(link) ?? `v1=${pack(link)}`}`;
}
