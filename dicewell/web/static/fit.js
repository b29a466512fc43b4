// Text that is as large as its box allows, for screens that cannot scroll.
import { html } from "./text.js";
import { useEffect, useLayoutEffect, useRef } from "./vendor/preact.js";

const LEAST = 0.1;
const STEPS = 7;

function largest(box, most) {
  const inner = box.firstChild;
  const spills = (each) => each instanceof HTMLElement && each.clientWidth && each.scrollWidth > each.clientWidth + 1;
  const fits = (size) => {
    inner.style.fontSize = `${size}em`;
    return inner.offsetHeight <= box.clientHeight && ![inner, ...inner.querySelectorAll("*")].some(spills);
  };
  if (fits(most)) return most;
  let [good, bad] = [LEAST, most];
  for (let step = 0; step < STEPS; step++) {
    const size = (good + bad) / 2;
    [good, bad] = fits(size) ? [size, bad] : [good, size];
  }
  fits(good);
  return good;
}

// Whatever is in the middle of an animation is measured as it will end.
function fit(box, most, breaksBelow) {
  const running = box.getAnimations({ subtree: true }).map((each) => [each, each.currentTime]);
  for (const [each] of running) each.currentTime = each.effect.getComputedTiming().endTime;
  box.classList.remove("breaks");
  if (largest(box, most) < breaksBelow) {
    box.classList.add("breaks");
    largest(box, most);
  }
  for (const [each, time] of running) each.currentTime = time;
}

// The box needs a size of its own. Its text is at `most` so many em; a word is broken only to stay above `breaksBelow`.
export function Fit({ most = 1, breaksBelow = 0, children }) {
  const [box, fitted] = [useRef(), useRef()];
  fitted.refit = () => fit(box.current, most, breaksBelow);
  useLayoutEffect(() => {
    const content = `${most} ${box.current.firstChild.innerHTML}`;
    if (content !== fitted.current) fitted.refit();
    fitted.current = content;
  });
  useEffect(() => {
    const watcher = new ResizeObserver(() => box.current && fitted.refit());
    watcher.observe(box.current);
    return () => watcher.disconnect();
  }, []);
  return html`<div class="fit" ref=${box}><div>${children}</div></div>`;
}
