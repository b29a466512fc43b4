import { BandMark, Clocks } from "./figures.js";
import { get, useFetched } from "./live.js";
import { Brand, Help, html, PinWarning, start, titled, upTo, useState } from "./ui.js";

const doors = await get("/api/join");

const Event = ({ who, words, band, tone, details, notes }) =>
  html`<li>
    <span>${tone && html`<${BandMark} band=${band} tone=${tone} />`}</span>
    <div>
      <p>${who && html`<b>${who}</b> `}${words}.</p>
      ${details.map((each) => html`<p class="quiet">${each}.</p>`)}${notes.map((each) => html`<p><i>${each}</i></p>`)}
    </div>
  </li>`;

const Scene = ({ number, name, notes, events, unclaimed }) =>
  html`<section>
    <h2>${name || `Scene ${number}`}</h2>
    ${notes.map((each) => html`<p><i>${each}</i></p>`)}
    <ul class="events">${events.map(Event)}</ul>
    ${unclaimed > 0 && html`<p class="quiet">${unclaimed} ${unclaimed === 1 ? "throw" : "throws"} went unclaimed.</p>`}
  </section>`;

const Evening = ({ name, rolls, standing }) =>
  html`<p><b>${name}</b>. ${rolls}.<br /><span class="quiet">Ended with ${standing}.</span></p>`;

const listed = (lines) => lines.length > 0 && html`<ul>${lines.map((each) => html`<li>${each}.</li>`)}</ul>`;

function Recap() {
  const [asked, ask] = useState(location.search);
  const recap = useFetched(`/api/recap${asked}`);
  const back = html`<a class="button" href=${doors.is_gm ? "/gm" : "/play"}>Back</a>`;
  const top = html`<header class="top"><${Brand}><span>The story so far</span><//>${back}</header>`;
  if (!recap) return top;
  const show = (event) => (history.replaceState(null, "", `?session=${event.target.value}`), ask(location.search));
  return html`${top}
    <${PinWarning} />
    <main class="paper">
      <div class="row tools">
        <select aria-label="Session" value=${recap.session} onChange=${show}>
          ${upTo(recap.sessions).map((each) => html`<option value=${each}>Session ${each}</option>`)}
        </select>
        <a class="button" href="/api/recap?session=${recap.session}&format=md" download>Markdown</a>
        <button onClick=${() => print()}>Print</button>
      </div>
      <section>
        <h2 class="title">${recap.campaign}, session ${recap.session}</h2>
        <p class="quiet">${titled(recap.game)}, ${recap.began}. ${recap.rolls}.</p>
      </section>
      ${recap.turning_points.length > 0 && html`<section class="card"><h2>Turning points</h2>${listed(recap.turning_points)}</section>`}
      ${recap.scenes.length ? recap.scenes.map(Scene) : html`<p>Nothing has happened yet.</p>`}
      <section><h2>Each character's evening</h2>${recap.characters.map(Evening)}</section>
      ${recap.clocks.length + recap.threads.length > 0 &&
      html`<section><h2>Where things stand</h2>${listed(recap.threads)}<${Clocks} clocks=${recap.clocks} /></section>`}
      <${Help} to="campaigns#scenes-notes-and-the-recap" />
    </main>`;
}

start(Recap);
