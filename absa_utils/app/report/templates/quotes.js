// The dialog of quotes. A button asks for them with its data attributes, which `matches` reads.

const PAGE = 50;
const HEADINGS = { all: "All reviews", unthemed: "In no theme", foreign: "Not English", bare: "Negative verdicts alone" };
const dialog = document.querySelector("dialog");

const bare = new Set(data.bare);
const reviews = new Map();
for (const [id, text, verdict, foreign, stars, period, segments, rows] of data.reviews) {
  const mentions = rows.map(([theme, sentiment, aspect, start, end]) => ({ theme, sentiment, aspect, start, end }));
  reviews.set(id, { text, verdict, foreign, stars, period, segments, mentions, bare: bare.has(id) });
}

let asked = {};
let waiting = []; // the quotes that were found, and are not shown yet

function openQuotes(button) {
  asked = { ...button.dataset };
  byId("heading").textContent = heading(button);
  byId("side").value = asked.sentiment ?? "";
  byId("side").hidden = Boolean(asked.reason);
  byId("search").value = "";
  dialog.showModal();
  findQuotes();
  byId("quotes").focus();
}

function heading(button) {
  if (asked.reason) return `${asked.about ?? "In no theme"}: ${button.textContent}`;
  if (asked.verdict) return `Overall verdict: ${asked.verdict}`;
  if (asked.only) return HEADINGS[asked.only];
  const parts = [asked.theme];
  if (asked.segment) parts.push(data.segments[asked.segment].name);
  if (asked.period) parts.push(data.periods[asked.period]);
  if (asked.rated) parts.push("with a rating");
  return parts.join(" · ");
}

function findQuotes() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const hasWords = ({ review }) => words.every((word) => review.text.toLowerCase().includes(word));
  const found = asked.reason ? quotesOfReason() : quotesThatMatch();
  waiting = found.filter(hasWords);
  byId("count").textContent = waiting.length === 1 ? "1 review" : `${number(waiting.length)} reviews`;
  byId("quote-list").replaceChildren();
  showMore();
  byId("quotes").scrollTop = 0;
}

function quotesOfReason() {
  return data.reasons[asked.reason].map(([id, start, end]) => ({
    review: reviews.get(id),
    marks: [{ sentiment: asked.side, start, end }],
  }));
}

function quotesThatMatch() {
  const sides = byId("side").value;
  const isWanted = (mention) =>
    (!asked.theme || mention.theme === asked.theme) && (!sides || sides.includes(mention.sentiment));
  const found = [];
  for (const review of reviews.values()) {
    const marks = review.mentions.filter(isWanted);
    const needsMark = asked.theme || sides;
    if (matches(review) && (marks.length || !needsMark)) found.push({ review, marks });
  }
  return found;
}

function matches(review) {
  if (asked.segment && !review.segments.includes(Number(asked.segment))) return false;
  if (asked.period && review.period !== Number(asked.period)) return false;
  if (asked.verdict && review.verdict !== asked.verdict) return false;
  if (asked.rated && review.stars === null) return false;
  if (asked.only === "bare") return review.bare;
  if (asked.only === "foreign") return review.foreign;
  if (asked.only === "unthemed") return review.mentions.length === 0;
  return true;
}

// Returns the first of the quotes that it adds.
function showMore() {
  const added = waiting.splice(0, PAGE).map(quote);
  byId("quote-list").append(...added);
  byId("rest").hidden = waiting.length === 0;
  byId("left").textContent = `${number(waiting.length)} more not shown.`;
  return added[0];
}

function quote({ review, marks }) {
  const letters = [...review.text]; // offsets count an emoji as one, as Python does
  const slice = (from, to) => letters.slice(from, to).join("");
  const pieces = [];
  const unplaced = []; // implied, inside another mark, or moved by an edit
  let done = 0;
  for (const { aspect, sentiment, start, end } of marks.sort((a, b) => a.start - b.start)) {
    const mark = (text) => element("mark", { className: sentiment, title: sentiment }, text);
    const moved = aspect !== undefined && slice(start, end).toLowerCase() !== aspect.toLowerCase();
    if (start === null || start < done || moved) {
      unplaced.push(" ", mark(aspect));
    } else {
      pieces.push(slice(done, start), mark(slice(start, end)));
      done = end;
    }
  }
  pieces.push(slice(done));
  if (unplaced.length) pieces.push("\nAbout:", ...unplaced);
  return element("p", { dir: "auto", tabIndex: -1 }, ...pieces, element("small", {}, source(review)));
}

// Its stars, its period, and one segment from each column.
function source(review) {
  const names = new Map();
  for (const id of asked.segment ? [asked.segment, ...review.segments] : review.segments) {
    const { column, name } = data.segments[id];
    if (!names.has(column)) names.set(column, name);
  }
  const parts = [...names.values()];
  if (review.stars !== null) parts.unshift(`${review.stars} ★`);
  if (review.period !== null) parts.push(data.periods[review.period]);
  return parts.join(" · ");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-theme], [data-reason], [data-verdict], [data-only]");
  if (button && !button.disabled) openQuotes(button);
  if (target.matches("dialog, #close")) dialog.close();
});
dialog.querySelector("form").onsubmit = (event) => event.preventDefault();
byId("search").oninput = findQuotes;
byId("side").onchange = findQuotes;
byId("more").onclick = () => showMore().focus(); // the button may be gone, and the reader goes on from here
