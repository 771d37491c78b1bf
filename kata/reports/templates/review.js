// One view at a time. The address names it, so Back and a reload both keep the place.
const byId = (id) => document.getElementById(id);
const sides = [...document.querySelectorAll("#compare .side")];
const replay = byId("replay");
const ASK_EVERY_MS = 500;
let view;
// The slide, or the table, from which the teams' work was opened.
let cameFrom = "top";
// The view from which the comparison was opened.
let comparedFrom;

function followAddress() {
  const [name, ...details] = location.hash.slice(1).split("/");
  const before = view;
  view = byId(name)?.closest(".view") ?? document.querySelector(".view");
  before?.classList.remove("current");
  view.classList.add("current");
  if (view.id !== cameFrom) view.querySelector(".answer")?.removeAttribute("open");
  cameFrom = view.matches(".slide, #top") ? view.id : (history.state?.cameFrom ?? cameFrom);
  comparedFrom = view.id === "compare" ? (history.state?.comparedFrom ?? comparedFrom) : view.id;
  remember({ cameFrom, comparedFrom });
  if (view.matches(".team")) view.querySelector(".back")?.setAttribute("href", `#${cameFrom}`);
  if (view.id === "compare") view.querySelector(".back").hash = comparedFrom ?? cameFrom;
  replay.querySelector("iframe")?.remove();
  if (view === replay) showReplay(...details);
  if (view.id === "compare") sides.forEach((side, index) => showSource(side, details[index]));
  if (before && before !== view) {
    scrollTo(0, 0);
    if (!before.matches(".team")) view.querySelectorAll(".excerpts .files").forEach((code) => code.scrollTo(0, 0));
    focusLink(view.dataset.leftBy);
  }
}

// What is remembered so outlasts a reload.
function remember(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

function focusLink(hash) {
  [...view.querySelectorAll("a")].find((link) => link.hash === hash)?.focus();
}

// The page of `kata replay`, which is kept compressed until now.
async function showReplay(team, number) {
  const asked = location.hash;
  replay.querySelector("h2").textContent = byId(team)?.querySelector("h2").textContent ?? "";
  replay.querySelector(".back").hash = team ?? "";
  const packed = byId(`replay-${team}`)?.dataset.packed;
  if (!packed) return;
  const bytes = new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))]);
  const page = await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  if (location.hash !== asked) return;
  const address = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  const frame = document.createElement("iframe");
  frame.title = replay.querySelector("h2").textContent;
  frame.src = `${address}#${number}`;
  frame.addEventListener("load", () => frame.contentWindow.focus());
  replay.append(frame);
}

function showSource(side, id = "") {
  const source = byId(`source-${id}`);
  side.querySelector("select").value = source ? id : "";
  if (side.dataset.shown === id) return;
  side.dataset.shown = id;
  side.querySelector(".source").innerHTML = source?.textContent ?? "";
}

function compare(left, right) {
  location.replace(`#compare/${left}/${right}`);
}

const chosen = () => sides.map((side) => side.querySelector("select").value);

byId("show-worked")?.addEventListener("click", () => {
  const team =
    chosen().map(byId).find((each) => each?.dataset.worked) ??
    document.querySelector('.team:not([data-worked=""]):has(> [id^=source])');
  compare(team.id, team.dataset.worked);
});

for (const side of sides) {
  side.addEventListener("change", () => compare(...chosen()));
  side.addEventListener("click", ({ target }) => {
    side.querySelectorAll("h5")[target.dataset.file]?.scrollIntoView();
  });
}

// Back in a view, the keyboard goes on from the link that left it.
addEventListener("click", ({ target }) => {
  if (!view.matches(".slide") && target.matches("a:not(.back)")) view.dataset.leftBy = target.hash;
});

// The replay's keys work only while its frame has the focus.
replay.addEventListener("click", () => replay.querySelector("iframe")?.contentWindow.focus());

const SCROLL_KEYS = { ArrowDown: 1, ArrowUp: -1 };

// Up and Down scroll all the code on a slide by a third, unless one listing has been chosen.
addEventListener("keydown", (event) => {
  if (!SCROLL_KEYS[event.key] || event.target.matches(".files")) return;
  for (const code of view.querySelectorAll(".excerpts .files")) {
    code.scrollBy(0, (SCROLL_KEYS[event.key] * code.clientHeight) / 3);
  }
});

const KEYS = { Escape: ".back", ArrowLeft: ".backward", ArrowRight: ".onward" };
// A presenter's remote sends Page Up and Page Down.
const SLIDE_KEYS = { ...KEYS, PageUp: ".backward", PageDown: ".onward", " ": ".onward" };

addEventListener("keydown", (event) => {
  const answer = view.querySelector(".answer");
  const isSlide = view.matches(".slide");
  const isEnter = isSlide && event.key === "Enter" && event.target === document.body;
  const wanted = isEnter ? ".onward" : (isSlide ? SLIDE_KEYS : KEYS)[event.key];
  const link = wanted && view.querySelector(wanted);
  if (!link || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (answer && !answer.open && wanted === ".onward") answer.open = true;
  else link.click();
});
addEventListener("message", ({ data }) => {
  if (view !== replay) return;
  if (data === "back") replay.querySelector(".back").click();
  if (data.light) history.replaceState(history.state, "", `#replay/${location.hash.split("/")[1]}/${data.light}`);
});
addEventListener("hashchange", followAddress);
followAddress();

// `kata review --watch` writes a script beside the page, which calls this.
function newestVersion(version) {
  // A new hand-in may change the slides, so it waits until the presenter is back at the table.
  const isBeingShown = cameFrom !== "top" || view.matches("#compare, :has(iframe)");
  if (version === document.body.dataset.version || isBeingShown) return;
  const opened = [...view.querySelectorAll("[open] > summary")].map((each) => each.textContent);
  remember({ top: scrollY, focused: document.activeElement.hash, opened });
  location.reload();
}

if (document.body.dataset.signal) {
  addEventListener("load", () => {
    if (history.state.top === undefined) return;
    for (const summary of view.querySelectorAll("summary")) {
      summary.parentElement.open = history.state.opened.includes(summary.textContent);
    }
    focusLink(history.state.focused);
    scrollTo(0, history.state.top);
  });
  setInterval(() => {
    const script = document.createElement("script");
    script.src = `${document.body.dataset.signal}?${Date.now()}`;
    script.onload = script.onerror = () => script.remove();
    document.head.append(script);
  }, ASK_EVERY_MS);
}
