// Users' text, made safe to put among a page's own words. system/text.py does the same for all that is not a page.
import { html as unguarded } from "./vendor/preact.js";

const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\p{Bidi_Control}]/gu;
const LETTER = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const BETWEEN_WORDS = String.raw`(?:[ '".,!?\u200c\u200d-]*| \d+ )`;
const RIGHT_TO_LEFT = new RegExp(String.raw`${LETTER}(?:${BETWEEN_WORDS}${LETTER}| ?\((?:${LETTER}| )+\))*`, "gu");

// Right-to-left words are isolated, so that nothing around them changes places.
export const isolated = (text) => text.replace(CONTROLS, "").replace(RIGHT_TO_LEFT, "\u2067$&\u2069");

const guardedNodes = new WeakSet();

function guarded(child) {
  if (typeof child === "string") return isolated(child);
  if (Array.isArray(child)) return child.map(guarded);
  if (child?.props?.children && !guardedNodes.has(child)) {
    guardedNodes.add(child);
    child.props.children = guarded(child.props.children);
  }
  return child;
}

// Every page is written with this, so all of its text is isolated. Attributes, such as a field's value, stay as they are.
export const html = (strings, ...values) => guarded(unguarded(strings, ...values));
