// Lists each page's best section for a query. SECTIONS and TERMS come from sections.py, Stemmer from Sphinx.
const stemmer = new Stemmer();
const stems = new Map();

function stem(word) {
  if (!stems.has(word)) stems.set(word, stemmer.stemWord(word.toLowerCase()));
  return stems.get(word);
}

function words(text) {
  const matches = [...text.matchAll(/[\p{L}\p{N}]+/gu)];
  return matches.map((match) => ({ stem: stem(match[0]), start: match.index, end: match.index + match[0].length }));
}

// Each place where the wanted words follow each other.
function places(wanted, found) {
  const result = [];
  found.forEach((first, i) => {
    if (wanted.every((word, j) => found[i + j]?.stem === word.stem)) {
      result.push({ start: first.start, end: found[i + wanted.length - 1].end });
    }
  });
  return result;
}

function isExactly(wanted, text) {
  const found = words(text);
  return found.length === wanted.length && places(wanted, found).length > 0;
}

// A section's score and its first match, or null.
function rate(section, wanted, isTaughtHere) {
  const found = words(section.text);
  const phrases = places(wanted, found);
  // A long word may be the start of a longer one, as in "verbal" for "verbalizer".
  const fits = (word, other) => other.stem === word.stem || (word.stem.length > 3 && other.stem.startsWith(word.stem));
  const singles = wanted.map((word) => found.find((other) => fits(word, other))).filter(Boolean);
  if (singles.length < (isTaughtHere ? 1 : wanted.length)) return null;

  let score = singles.length + Math.min(phrases.length, 5);
  if (phrases.length) score += 20;
  if (places(wanted, words(section.heading)).length) score += 10;
  if (section.bold.some((text) => isExactly(wanted, text))) score += 15; // a lesson defines its terms in bold
  if (section.page.startsWith("notebooks/")) score += 5;
  if (isTaughtHere) score += 100;
  return { section, score, match: phrases[0] ?? singles[0], isClose: phrases.length > 0 || isTaughtHere };
}

function search(query) {
  const wanted = words(query);
  if (!wanted.length) return [];
  const teachers = TERMS.filter(({ term }) => isExactly(wanted, term)).map(({ page }) => page);
  const best = new Map();
  for (const section of SECTIONS) {
    const hit = rate(section, wanted, teachers.includes(section.page));
    if (hit && hit.score > (best.get(section.page)?.score ?? 0)) best.set(section.page, hit);
  }
  const all = [...best.values()].sort((a, b) => b.score - a.score);
  const close = all.filter((hit) => hit.isClose);
  return close.length ? close : all; // scattered words are shown only if no page has the phrase
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function listItem({ section, match }) {
  const matched = section.text.slice(match.start, match.end);
  const before = section.text.slice(Math.max(match.start - 80, 0), match.start).replace(/^\S+ /, "");
  const after = section.text.slice(match.end, match.end + 120).replace(/ \S+$/, "");
  const href = `${section.page}.html?highlight=${encodeURIComponent(matched)}#${section.anchor}`;
  const title = section.heading === section.title ? section.title : `${section.title} › ${section.heading}`;
  const marked = element("span", { className: "highlighted" }, matched);
  const context = element("p", { className: "context" }, `…${before}`, marked, `${after}…`);
  return element("li", {}, element("a", { href }, title), context);
}

const query = new URLSearchParams(location.search).get("q") ?? "";
const hits = search(query);
document.querySelector('input[name="q"]').value = query;
document.querySelector(".search-summary").textContent = `Pages that match “${query}”: ${hits.length}`;
document.querySelector("ul.search").append(...hits.map(listItem));
