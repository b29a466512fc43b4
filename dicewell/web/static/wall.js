import { BandMark, Clocks, labelOf, Pie, Tally } from "./figures.js";
import { useLive } from "./live.js";
import { Brand, html, start, titled, Warnings } from "./ui.js";

const TILE_SHAPE = 1.9; // width to height
const ROOM = [74, 49]; // that the tables have, in hundredths of the screen's width
const MOST_FOR_DETAIL = 20; // tables

function Tile({ table: { name, online, roll, clocks }, detailed }) {
  const words = roll && ([roll.band && titled(roll.band), (detailed || !roll.band) && roll.total].filter(Boolean).join(" ") || "…");
  const clock = (each) => html`<span role="img" aria-label="${labelOf(each)} ${each.filled} of ${each.size}"><${Pie} clock=${each} />${detailed && `${each.filled}/${each.size}`}</span>`;
  return html`<li class="tile ${!online && "away"}">
    <b>${name}</b>
    <p key="${roll?.id} ${roll?.band}" class="last ${online && roll?.band}">
      ${!online ? "Offline" : roll ? html`${roll.band && html`<${BandMark} band=${roll.band} />`}${words}` : "Ready"}
    </p>
    ${detailed && online && roll && html`<small>${[roll.who, roll.dice.join(" ")].filter(Boolean).join(" · ")}</small>`}
    <div class="pies">${clocks.slice(0, 4).map(clock)}</div>
  </li>`;
}

function Tables({ tables }) {
  const widthWith = (columns) => Math.min(ROOM[0] / columns, (TILE_SHAPE * ROOM[1]) / Math.ceil(tables.length / columns));
  const columns = tables.map((_, place) => place + 1).reduce((best, each) => (widthWith(each) > widthWith(best) ? each : best), 1);
  const detailed = tables.length <= MOST_FOR_DETAIL;
  const style = { gridTemplateColumns: `repeat(${columns}, 1fr)`, fontSize: `calc(${Math.min(widthWith(columns), 36) / (detailed ? 12 : 7.6)} * var(--unit))` };
  return html`<ul class="tables" style=${style}>${tables.map((table) => html`<${Tile} key=${table.name} table=${table} detailed=${detailed} />`)}</ul>`;
}

function Wall() {
  const [state, stale] = useLive("/api");
  if (!state) return html`<${Warnings} stale=${stale} />`;
  const { tables, clocks, tally, line, connected } = state;
  return html`<main>
    <${Warnings} stale=${stale} />
    <section class="room" aria-label="The room">
      <${Brand}>The hall<//>
      <p class=${connected ? "quiet" : "flag"}>${connected ? `${tables.filter((each) => each.online).length} of ${tables.length} tables online` : "⚠ The broker is out of reach"}</p>
      <div class=${clocks.length > 1 ? "several" : "one"}><${Clocks} clocks=${clocks} /></div>
      ${Object.entries(tally).map(([game, bands]) => html`<${Tally} title=${titled(game)} bands=${bands} />`)}
    </section>
    <section class="floor" aria-label="The tables">
      <p class="line" role="status">${line}</p>
      ${tables.length ? html`<${Tables} tables=${tables} />` : html`<p class="headline">No table has joined yet</p>`}
    </section>
  </main>`;
}

start(Wall);
