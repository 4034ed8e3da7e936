// The long form of a link: base64url of the raw deflate of its JSON.

import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { checkLink, type Link, LinkError } from "./link";

export const MAX_INFLATED_BYTES = 8 << 20;

/** Deflate gains 1,032 to 1 at most, so a bomb is stopped within about a megabyte of the limit. */
const CHUNK_BYTES = 1024;

const CUT_OFF =
  "This link is cut off or damaged. Chat and mail programs often shorten long links: ask for it again in a code block or a file.";

export function pack(link: Link): string {
  const bytes = deflateSync(strToU8(JSON.stringify(link)));
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpack(text: string): Link {
  let json: unknown;
  try {
    // Scripts write null for a field that they leave out.
    json = JSON.parse(inflate(decode(text)), (_, value) => value ?? undefined);
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(CUT_OFF);
  }
  const link = checkLink(json);
  if ([link.source, link.lesson, link.pattern, link.addresses].every((part) => part === undefined)) {
    throw new LinkError("This link has no “source”, so there is no program to show.");
  }
  return link;
}

/** Line breaks, padding and the end of the sentence that a link stood in are not part of it. */
function decode(text: string): Uint8Array {
  const bare = decodeURIComponent(text).replace(/[\s=.,;:!?)\]>"']/g, "");
  return strToU8(atob(bare.replaceAll("-", "+").replaceAll("_", "/")), true);
}

function inflate(bytes: Uint8Array): string {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  const stream = new Inflate((chunk, last) => {
    size += chunk.length;
    if (size > MAX_INFLATED_BYTES) {
      throw new LinkError(`This link unpacks to more than the limit of ${MAX_INFLATED_BYTES >> 20} MB.`);
    }
    text += decoder.decode(chunk, { stream: !last });
  });
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    stream.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
  }
  return text;
}
