// The page only shows what the server drew, and sends it steps. No rule lives here.

const TRAY_MS = 33;
const PANEL_MS = 66;
const RETRY_MS = 1000;
const RING_RADIUS = 104;
const MOST_DICE = 8;
const LOST = "Dicewell is not answering. Is it still running?";

const byId = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let panel = null;

function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

async function play(script) {
  byId("controls").ariaBusy = "true";
  try {
    const headers = { "Content-Type": "application/json" };
    const answer = await fetch("/api/simulator", { method: "POST", headers, body: JSON.stringify({ script }) });
    byId("trouble").textContent = answer.ok ? "" : (await answer.json()).detail;
  } catch {
    byId("trouble").textContent = LOST;
  }
  byId("controls").ariaBusy = "false";
}

function act(script) {
  if (panel?.virtual && byId("controls").ariaBusy !== "true") play(script);
}

const throwDice = () => act(`throw ${`${panel?.die} `.repeat(byId("count").value)}`);

function drawRing(colours) {
  const leds = colours.map((colour, index) => {
    const angle = (2 * Math.PI * index) / colours.length;
    const [cx, cy] = [RING_RADIUS * Math.sin(angle), -RING_RADIUS * Math.cos(angle)];
    return shape("circle", { cx, cy, r: 9, color: `rgb(${colour})`, class: colour.some(Boolean) ? "" : "unlit" });
  });
  byId("ring").replaceChildren(...leds);
}

function drawOutlines({ roll, dice_in_place }) {
  const boxes = (dice_in_place && roll ? roll.dice : []).map(({ box: [x, y, width, height], sure }, place) => {
    const kind = !sure ? "unsure" : roll.sure && roll.counted.includes(place) ? "counted" : "";
    const gap = width / 8;
    return shape("rect", { x: x - gap, y: y - gap, width: width + 2 * gap, height: height + 2 * gap, rx: gap, class: kind });
  });
  byId("outlines").replaceChildren(...boxes);
}

function corrector(die, place) {
  const [label, select] = [document.createElement("label"), document.createElement("select")];
  const settled = die.sure && die.kind === panel.die;
  if (!settled) select.add(new Option(die.sure ? "–" : `${die.value ?? ""}?`, "", true, true));
  for (let face = 1; face <= Number(panel.die.slice(1)); face++) {
    select.add(new Option(face, face, false, settled && face === die.value));
  }
  select.onchange = () => select.value && play(`fix ${place + 1} ${select.value}`);
  label.className = die.sure ? "" : "unsure";
  label.append(select, die.doubt ?? die.kind);
  return label;
}

function drawRoll({ roll, game }) {
  byId("words").textContent = roll?.words ?? "Throw the dice.";
  byId("oled").alt = `The OLED: ${roll?.words ?? "ready"}`;
  const focused = [...byId("dice").querySelectorAll("select")].indexOf(document.activeElement);
  byId("dice").replaceChildren(...(roll?.dice ?? []).map(corrector));
  byId("dice").querySelectorAll("select")[focused]?.focus();
  for (const button of document.querySelectorAll("[data-game]")) button.ariaPressed = button.dataset.game === game;
}

async function showPanel() {
  const before = panel;
  panel = await (await fetch("/simulator/panel")).json();
  const changed = (...keys) => keys.some((key) => JSON.stringify(panel[key]) !== JSON.stringify(before?.[key]));
  if (changed("oled")) byId("oled").src = panel.oled;
  if (changed("ring")) drawRing(panel.ring);
  if (changed("roll", "dice_in_place")) drawOutlines(panel);
  if (changed("roll", "game")) drawRoll(panel);
  byId("activity").textContent = panel.activity;
  byId("controls").hidden = !panel.virtual;
  if (byId("trouble").textContent === LOST) byId("trouble").textContent = "";
}

async function showTray() {
  const [tray, answer] = [byId("tray"), await fetch("/simulator/tray.jpg")];
  if (answer.status !== 200) return;
  const old = tray.src;
  tray.src = URL.createObjectURL(await answer.blob());
  await tray.decode();
  URL.revokeObjectURL(old);
  byId("outlines").setAttribute("viewBox", `0 0 ${tray.naturalWidth} ${tray.naturalHeight}`);
}

async function keep(showing, everyMs) {
  for (;;) {
    try {
      await Promise.all([document.hidden || showing(), pause(everyMs)]);
    } catch {
      byId("trouble").textContent = LOST;
      await pause(RETRY_MS);
    }
  }
}

for (let count = 1; count <= MOST_DICE; count++) byId("count").add(new Option(count, count, false, count === 2));
for (const button of document.querySelectorAll("[data-step]")) button.onclick = () => act(button.dataset.step);
for (const button of document.querySelectorAll("[data-game]")) button.onclick = () => play(`game ${button.dataset.game}`);
byId("throw").onclick = throwDice;
byId("strange").onclick = () => act(`throw ${panel?.die} runes`);
addEventListener("keydown", (event) => event.key === "t" && !event.ctrlKey && !event.metaKey && throwDice());
keep(showPanel, PANEL_MS);
keep(showTray, TRAY_MS);
