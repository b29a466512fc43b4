import { Pie } from "./figures.js";
import { post, useFetched, useLive } from "./live.js";
import { Brand, Card, Fold, Form, html, Rows, start, Stepper, Warnings } from "./ui.js";

const act = (name, body) => post(`/api/organiser/${name}`, body);
const CLOCK = [
  { name: "name", label: "Clock's name", required: true, maxlength: 50 },
  { name: "kind", label: "Kind", choices: [["danger", "Danger"], ["goal", "Goal"]] },
  { name: "size", label: "Segments", type: "number", min: 2, max: 9999, value: 40 },
];

function Desk() {
  const [state, stale] = useLive("/api");
  if (!state) return html`<${Warnings} stale=${stale} />`;
  const clock = (each) =>
    html`<div class="clock-row">
      <${Pie} clock=${each} />
      <${Stepper} label=${each.name} shown="${each.filled}/${each.size}" step=${(by) => act("tick", { clock: each.id, by })} />
      <button onClick=${() => confirm(`Remove ${each.name} from every table?`) && act("remove-clock", { clock: each.id })}>Remove ${each.name}</button>
    </div>`;
  const table = ({ name, online, rolls }) => [html`<b>${name}</b>: ${online ? "online" : "offline"}, ${rolls} thrown`, !online && ["Put away", () => act("put-away", { table: name })]];
  return html`<${Warnings} stale=${stale} />
    <main class="cards">
      <${Card} title="Shared clocks">
        ${state.clocks.map(clock)}
        <${Fold} title="New clock" open=${!state.clocks.length}><${Form} name="clock" fields=${CLOCK} button="Make it" submit=${(body) => act("new-clock", body)} /><//>
      <//>
      <${Card} title="A line to every table">
        <${Rows} rows=${state.line ? [[state.line, ["Take it down", () => act("say", { line: "" })]]] : []} />
        <${Form} name="line" fields=${[{ name: "line", label: "Up to 60 letters", required: true, maxlength: 60 }]} button="Send" submit=${(body) => act("say", body)} />
      <//>
      <${Card} title="Tables" aside=${!state.connected && html`<span class="flag">No broker</span>`}>
        <${Rows} rows=${state.tables.map(table)} />
        <p class="quiet">Messages dropped: ${Object.entries(state.dropped).map(([kind, count]) => `${count} ${kind}`).join(", ")}</p>
      <//>
    </main>`;
}

function Organiser() {
  const doors = useFetched("/api/join");
  const pin = { name: "pin", label: "PIN", required: true, type: "password", inputmode: "numeric" };
  const enter = async (body) => (await post("/api/join", body)) && location.reload();
  const door = html`<main class="door"><${Card} title="The organiser"><${Form} name="pin" secret fields=${[pin]} button="Enter" submit=${enter} /><//></main>`;
  return html`<header class="top"><${Brand}>The hall<//><a class="button" href="/">The wall</a></header>${doors && (doors.is_organiser ? html`<${Desk} />` : door)}`;
}

start(Organiser);
