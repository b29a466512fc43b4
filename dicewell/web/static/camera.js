// The page of a phone that is the table's camera.
import { Feed } from "./camera-feed.js";
import { Dice, Headline } from "./figures.js";
import { pause, post, useLive } from "./live.js";
import { Seen } from "./photo.js";
import { Brand, Card, Help, html, PinWarning, start, useEffect, useRef, useState } from "./ui.js";

const MOST_SLANT_DEGREES = 53;
const ADVICE_AFTER_MS = 1500; // of stillness, so that it never holds up a throw
const ADVICE_EVERY_MS = 5000;
const MOVED_MS = 5000;

const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent);
const key = location.hash.slice(1);

const REFUSALS = {
  NotAllowedError: isApple
    ? "The camera was refused. Open the page's menu beside the address, choose Website Settings, allow the camera, and reload."
    : "The camera was refused. Tap the icon beside the address, allow the camera under Permissions, and reload.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it, and try again.",
};

const Warning = ({ port }) =>
  html`<${Card} title="One warning comes first">
    <p>A browser lends its camera only to an encrypted page. Dicewell made its own certificate, so your browser will say that the connection is not private. The pictures go only to the machine that runs Dicewell.</p>
    <ol class="steps">
      ${(isApple
        ? [["Tap ", "Show Details"], ["Tap ", "visit this website"], ["Confirm with ", "Visit Website"]]
        : [["Tap ", "Advanced"], ["Tap ", `Proceed to ${location.hostname}`]]
      ).map(([words, label]) => html`<li>${words}<b>${label}</b></li>`)}
    </ol>
    <a class="button primary" href="https://${location.hostname}:${port}/camera${key && `#${key}`}">Go on to the warning</a>
    <p class="quiet">If there is no way past it, open this page in Safari or Chrome, and not inside another app.</p>
  <//>`;

const Stand = () =>
  html`<svg class="stand" viewBox="0 0 220 112" role="img" aria-label="A phone leans on a mug, and looks over its rim at the dice">
    <path class="sight" d="M108 27 142 104H218Z" /><path d="M0 105H220" />
    <path d="M86 48h36v50a6 6 0 0 1-6 6H92a6 6 0 0 1-6-6Z" /><path class="phone" d="M40 101 108 23" />
    <rect x="158" y="91" width="13" height="13" rx="3" /><rect x="182" y="91" width="13" height="13" rx="3" />
  </svg>`;

// It is asked for once the dice are at rest, and again for as long as there is something to improve.
function useAdvice(seen) {
  const [advice, setAdvice] = useState([]);
  useEffect(() => {
    let wanted = seen?.still;
    (async () => {
      for (await pause(ADVICE_AFTER_MS); wanted; await pause(ADVICE_EVERY_MS)) {
        const answer = await fetch("/api/camera/advice").then((response) => response.json()).catch(() => ({}));
        if (wanted && answer.advice) setAdvice(answer.advice);
        if (answer.advice?.length === 0) return;
      }
    })();
    return () => (wanted = false);
  }, [seen?.still]);
  return advice;
}

function useLately(count) {
  const [[known, lately], set] = useState([count, false]);
  useEffect(() => {
    set([count, known !== undefined && count > known]);
    const timer = setTimeout(() => set([count, false]), MOVED_MS);
    return () => clearTimeout(timer);
  }, [count]);
  return lately;
}

function Watching({ seen, up, lost, maySleep }) {
  const [state] = useLive("/api");
  const [advice, moved] = [useAdvice(seen), useLately(seen?.moves)];
  const slant = up && Math.round((Math.acos(Math.min(1, up[2])) * 180) / Math.PI);
  const tips = [
    slant > MOST_SLANT_DEGREES && `The phone is too upright, at ${slant}° from flat. Lean it further, so that it looks down.`,
    moved && "The phone moved. Dice that lay there or were rolling do not count: throw again.",
    state?.paused && "The game is paused, so throws make no rolls.",
    ...advice,
    maySleep && "This phone may lock itself. Tap the page; if this stays, turn off Auto-Lock or the screen's time-out.",
  ].filter(Boolean);
  const count = seen?.dice.length;
  const standing = !seen ? "Connecting…" : !seen.still ? "Something is moving…" : count ? `It sees ${count} ${count === 1 ? "die" : "dice"}.` : "Ready. Throw the dice.";
  return html`<p class="standing ${lost && "flag"}" role="status">${lost ? (lost === true ? "Out of touch with Dicewell. Trying again… If this lasts, reload the page." : lost) : standing}</p>
    <div class="stack" role="status">${!lost && tips.map((words) => html`<p class="flag">${words}</p>`)}</div>
    ${state?.roll && html`<div class="outcome"><${Headline} roll=${state.roll} /><${Dice} roll=${state.roll} /></div>`}`;
}

function Filming({ isGm }) {
  const [video, feed] = [useRef(), useRef()];
  const [shown, show] = useState({});
  const tell = (news) => show((old) => ({ ...old, ...news }));
  useEffect(() => void (feed.current = new Feed(video.current, tell)), []);
  const begin = () => {
    feed.current.start().catch((error) => tell({ stopped: REFUSALS[error.name] ?? `The camera would not start: ${error.message}` }));
    if (isGm) post("/api/gm/cameras/use", { source: "phone" });
  };
  const { on, seen, size, stopped } = shown;
  return html`<div class="framed viewfinder" hidden=${!on}>
      <video ref=${video} muted playsinline aria-label="What the camera sees" />
      ${seen?.still && html`<${Seen} dice=${seen.dice} size=${size} />`}
    </div>
    ${on
      ? html`<section class="card" aria-label="The camera"><${Watching} ...${shown} /><button onClick=${() => feed.current.stop()}>Stop being the camera</button></section>`
      : html`<${Card} title="Make this phone the camera">
          <${Stand} />
          <p>Lean it on a mug, or lay it across the top, so that its rear camera looks down at where the dice will land. Plug it in for a long evening.</p>
          <p class="flag" role="status">${stopped}</p>
          <button class="primary" onClick=${begin}>Start the camera</button>
          <p class="quiet">Allow the camera, and motion if it asks. No pictures are kept.</p>
        <//>`}`;
}

function Page() {
  const [door, setDoor] = useState();
  useEffect(() => void post("/api/camera/join", { key }).then(setDoor), []);
  return html`<main class="filming">
    <${Brand}>Camera<//>
    <${PinWarning} />
    ${door === null && html`<${Card} title="Only the GM can make a phone the camera">
      <p>Scan the code on the GM's Camera tab.</p><a class="button" href="/?gm">I am the GM</a>
    <//>`}
    ${door && (isSecureContext ? html`<${Filming} isGm=${door.is_gm} />` : html`<${Warning} port=${door.https_port} />`)}
    <${Help} to="phone" />
  </main>`;
}

start(Page);
