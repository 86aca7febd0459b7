// Stored JSON that names its format and version, and shows whether it has been changed.

import { InputError, messageOf, printable, quote } from "./errors.js";

/** Two 32-bit FNV-1a style lanes, in hex. It guards against accidents, not against forgery. */
export function fingerprint(text: string): string {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ text.charCodeAt(index), 0x2c1b3c6d);
  }
  return [first, second].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}

const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]|(?<![\d.])\d{16,}(?![\d.e])/g;

/** Refuses what JSON.parse would lose in silence: a key that comes twice, and a long integer's last digits. */
function checkLossless(json: string): void {
  const objects: Set<string>[] = [];
  for (const [token, text, colon] of json.matchAll(JSON_TOKEN)) {
    if (token === "{") objects.push(new Set());
    else if (token === "}") objects.pop();
    else if (colon) {
      const keys = objects[objects.length - 1];
      const key = JSON.parse(text);
      if (keys.has(key)) throw new InputError(`The key ${quote(key)} comes twice. Give it once.`);
      keys.add(key);
    } else if (!text && String(Number(token)) !== token)
      throw new InputError(`The number ${quote(token)} is too long to be exact. Put it in quotes.`);
  }
}

export function parseJson(text: string): unknown {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new InputError(`This is not JSON: ${printable(messageOf(error))}.`);
  }
  checkLossless(text);
  return parsed;
}

/** The fields of a stored object, once it is known to be of this format and no newer version. */
export function checkFormat(
  stored: unknown,
  format: string,
  newest: number,
): Record<string, unknown> {
  const fields: Record<string, unknown> = { ...(stored as object) };
  if (fields.format !== format)
    throw new InputError(`This is not a ${format}: its format is ${quote(fields.format)}.`);
  const { version } = fields;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    throw new InputError(`A version is a whole number from 1; got ${quote(version)}.`);
  if (version > newest) {
    throw new InputError(
      `This ${format} has a newer version, ${version}; this grundy reads up to ${newest}. Upgrade grundy.`,
    );
  }
  return fields;
}

export function toCheckedJson(format: string, version: number, body: object): string {
  const text = JSON.stringify(body);
  return `{"format":"${format}","version":${version},"sum":"${fingerprint(text)}","body":${text}}\n`;
}

export function fromCheckedJson<Body>(
  format: string,
  newest: number,
  text: string,
  migrate?: (body: Body, version: number) => Body,
): Body {
  const { sum, body, version } = checkFormat(parseJson(text), format, newest);
  if (sum !== fingerprint(JSON.stringify(body ?? null)))
    throw new InputError(`This ${format} is corrupt: it fails its checksum.`);
  return migrate ? migrate(body as Body, version as number) : (body as Body);
}
