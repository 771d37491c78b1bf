
// A presenter's remote sends PageDown and PageUp.
Object.assign(keys, { " ": 1, PageDown: 1, PageUp: -1 });

addEventListener("advancing", (event) => {
  if (!frames[current].classList.contains("revealed")) {
    event.preventDefault();
    frames[current].classList.add("revealed");
    links[current].className = links[current].dataset.light;
  }
});

// A long change is set smaller, down to a size that a room can still read, and then in two columns.
// Past that, it scrolls.
function fit() {
  const change = frames[current].querySelector(".change");
  const fitsAt = (percent) => {
    change.style.fontSize = percent + "%";
    return change.scrollHeight <= change.clientHeight && change.scrollWidth <= change.clientWidth;
  };
  change.classList.remove("columns");
  if (![100, 90, 80, 75].some(fitsAt)) {
    change.classList.add("columns");
    change.classList.toggle("columns", [80, 75].some(fitsAt));
  }
  change.focus(); // So that Up and Down scroll it.
  next.setAttribute("aria-disabled", false); // The last frame has a light to show, too.
}

addEventListener("shown", fit);
addEventListener("resize", fit);
fit();
