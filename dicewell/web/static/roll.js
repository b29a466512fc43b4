// The latest roll and a declared one, as a phone shows them.
import { captionOf, Dice, Headline, Odds, Why } from "./figures.js";
import { Card, Fold, html, upTo, useState, without } from "./ui.js";

export function DicePad({ die, first = [], button, submit }) {
  const [faces, set] = useState(first);
  const enter = async () => (await submit(faces)) && !first.length && set([]);
  const chosen = (face, place) => html`<button class="chip" aria-label="Remove the ${face}" onClick=${() => set(without(faces, place))}>${face} ×</button>`;
  return html`<div class="stack">
    <p class="quiet">Tap a number to add a die, or × to take one out.</p>
    <div class="pad" role="group" aria-label="Add a die">
      ${upTo(die.sides).map((face) => html`<button onClick=${() => set([...faces, face])}>${face}</button>`)}
    </div>
    <div class="row">${faces.map(chosen)}<button class="primary" disabled=${!faces.length} onClick=${enter}>${button}</button></div>
  </div>`;
}

export function Correct({ state, roll, act }) {
  const faces = roll.dice.map((die) => die.value);
  const submit = (dice) => act("correct", { roll: roll.id, dice });
  return html`<${DicePad} key="${roll.id} ${faces}" die=${state.die} first=${faces} button="These were the dice" submit=${submit} />`;
}

// `children` are the buttons that act on it.
export function LatestRoll({ state, act, mayChange, Terms, children }) {
  const { roll } = state;
  if (!roll) return html`<${Card} title="Latest roll"><p class="quiet">Throw ${state.die.kind} into the tray.</p><//>`;
  const doubt = roll.dice.some((die) => !die.sure);
  return html`<${Card} title="Latest roll">
    <div class="outcome" aria-live="polite">
      <${Headline} roll=${roll} /><${Dice} roll=${roll} />
      <p>${captionOf(state)}</p>
      <${Why} steps=${state.why} />
    </div>
    ${children}
    ${mayChange &&
    html`<${Fold} key=${doubt} title="Correct it" open=${doubt}>
      ${Terms && html`<${Terms} state=${state} roll=${roll} act=${act} />`}<${Correct} state=${state} roll=${roll} act=${act} />
    <//>`}
  <//>`;
}

export function Plan({ state: { declared, seats } }) {
  const who = seats.find((seat) => seat.id === declared.character)?.name;
  return html`<div class="plan" aria-live="polite">
    <p><b>${who ? `${who} throws` : "Throw"} ${declared.dice} ${declared.dice === 1 ? "die" : "dice"}</b>${declared.words}</p>
    <p class="quiet">${declared.why.join(", ")}</p>
    <div class="odds"><${Odds} odds=${declared.odds} /></div>
  </div>`;
}
