const frames = [...document.querySelectorAll(".frame")];
const links = [...document.querySelectorAll("nav a")];
const previous = document.getElementById("previous");
const next = document.getElementById("next");
const keys = { ArrowLeft: -1, ArrowRight: 1 };
let current = 0;

function show(index) {
  current = Math.min(Math.max(index, 0), frames.length - 1);
  frames.forEach((frame, each) => frame.classList.toggle("current", each === current));
  links.forEach((link, each) => link.setAttribute("aria-current", each === current));
  previous.setAttribute("aria-disabled", current === 0);
  next.setAttribute("aria-disabled", current === frames.length - 1);
  links[current].scrollIntoView({ block: "nearest", inline: "center" });
  scrollTo(0, 0);
  dispatchEvent(new Event("shown"));
}

function move(by) {
  // A demonstration takes the first press for itself, to show the light.
  if (by > 0 && !dispatchEvent(new Event("advancing", { cancelable: true }))) return;
  goTo(current + by);
}

function goTo(index) {
  show(index);
  history.replaceState(null, "", links[current].hash);
}

// The address names a light, so that a link can open the page there.
function followAddress() {
  show(frames.findIndex((frame) => "#" + frame.dataset.number === location.hash));
}

previous.addEventListener("click", () => move(-1));
next.addEventListener("click", () => move(1));
// Inside a review that was opened from a disk, the browser refuses to follow these links.
links.forEach((link, index) => {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goTo(index);
  });
});
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const by = keys[event.key];
  if (by && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    move(by);
  }
});
followAddress();
