// The two charts that change with a chosen theme: by segment, and over time. page.css places their marks.
// A point has a group's `id` and `total`. With enough reviews it has `at`, `share` and `range` too.

const MOST_ROWS = 15;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const hasShare = (point) => "at" in point;
const shareOf = (point) => (hasShare(point) ? point.at[1] : -1);
const said = (point) => (hasShare(point) ? `${point.share} (${point.range})` : "too few to tell");

function tableRow(...cells) {
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

function withVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

// A button that opens the reviews which a share is taken of.
function opener(question, properties, ...children) {
  const button = element("button", { ...properties, disabled: reviews.size === 0 }, ...children);
  Object.assign(button.dataset, question, { sentiment: "positive negative" });
  return button;
}

function estimate(point, name, question) {
  const [low, at, high] = point.at;
  const label = `${name}: ${said(point)}`;
  const dot = opener(question, { className: `dot ${point.differs ?? ""}`, title: label });
  dot.setAttribute("aria-label", label);
  const colour = { more: "negative", less: "positive" }[point.differs] ?? "";
  return withVariables(element("span", { className: `estimate ${colour}` }, dot), { low, at, high });
}

function ticks() {
  return TICKS.map((at) => withVariables(element("span", {}, `${100 * at}%`), { at }));
}

function drawSegments(section) {
  const column = section.dataset.column;
  const theme = section.querySelector("select").value;
  const { everyone, points } = data.shares[column].find((each) => each.theme === theme) ?? { points: [] };
  const worstFirst = (a, b) => shareOf(b) - shareOf(a) || b.total - a.total;

  const known = new Map(points.map((point) => [point.id, point]));
  const all = [];
  for (const [id, segment] of data.segments.entries()) {
    if (segment.column === column) all.push(known.get(id) ?? { id, total: 0 });
  }
  const tableRows = all.sort(worstFirst).map((point) => {
    const { name, reviews: size } = data.segments[point.id];
    return tableRow(opener({ theme, segment: point.id }, {}, name), number(size), number(point.total), said(point));
  });
  section.querySelector("details tbody").replaceChildren(...tableRows);

  const enough = points.filter(hasShare);
  const clearestThenLargest = (a, b) => Boolean(b.differs) - Boolean(a.differs) || b.total - a.total;
  const drawn = enough.sort(clearestThenLargest).slice(0, MOST_ROWS).sort(worstFirst);
  const rows = drawn.map((point) => segmentRow(point, theme));
  const chart = section.querySelector(".chart");
  const notes = [];
  if (drawn.length < enough.length) {
    notes.push(`${drawn.length} of ${number(enough.length)} segments: those that differ, then those that discuss it most.`);
  }
  if (drawn.length) {
    notes.push(`The dotted line is all segments together, ${everyone.share}.`);
    withVariables(chart, { mean: shareOf(everyone) });
    const axis = element("div", { className: "track" }, ...ticks());
    rows.push(element("div", { className: "row axis", ariaHidden: "true" }, element("span", {}), axis));
  }
  if (drawn.some((point) => point.differs)) notes.push("A triangle marks a clear difference from the others.");
  if (enough.length < all.length) {
    notes.push(`Too few reviews to tell in ${number(all.length - enough.length)} of ${number(all.length)}.`);
  }
  chart.replaceChildren(...rows);
  section.querySelector(".chart-note").textContent = notes.join(" ");
}

function segmentRow(point, theme) {
  const { name } = data.segments[point.id];
  const question = { theme, segment: point.id };
  return element(
    "div",
    { className: "row" },
    opener(question, { className: "name", dir: "auto" }, name),
    element("div", { className: "track scale" }, estimate(point, name, question)),
    opener(question, { className: "value" }, `${point.share} of ${number(point.total)}`),
  );
}

// Offers the segments that have enough reviews of the chosen theme, and keeps the one that is wanted.
function offerSegments(wanted) {
  const options = [new Option("all the reviews", "all")];
  for (const { theme, segment } of data.series) {
    if (theme === byId("followed").value && segment !== "all") {
      options.push(new Option(data.segments[segment].name, segment, false, segment === wanted));
    }
  }
  byId("within").replaceChildren(...options);
  drawTime();
}

function drawTime() {
  const theme = byId("followed").value;
  const segment = byId("within").value;
  const series = data.series.find((each) => each.theme === theme && each.segment === segment);
  const known = new Map((series?.points ?? []).map((point) => [point.id, point]));
  const all = data.periods.map((_, id) => known.get(id) ?? { id, total: 0 });
  const question = (point) => (segment === "all" ? { theme, period: point.id } : { theme, period: point.id, segment });

  const tableRows = all.map((point) =>
    tableRow(opener(question(point), {}, data.periods[point.id]), number(point.total), said(point)),
  );
  byId("time").querySelector("details tbody").replaceChildren(...tableRows);

  const drawn = all.filter(hasShare);
  const notes = drawn.length ? ["Each line is a 95% interval."] : [];
  if (drawn.length < all.length) {
    notes.push(`Too few reviews to tell in ${all.length - drawn.length} of ${all.length} periods.`);
  }
  byId("time").querySelector(".chart-note").textContent = notes.join(" ");
  byId("timeline").hidden = drawn.length === 0;
  if (drawn.length) byId("timeline").replaceChildren(...timeMarks(drawn, question));
}

// The periods keep their places in the calendar, so that a gap shows.
function timeMarks(points, question) {
  const first = data.ordinals[points[0].id];
  const slots = data.ordinals[points.at(-1).id] - first + 1;
  const marks = [element("div", { className: "levels", ariaHidden: "true" }, ...ticks())];
  let lastLabelled = -Infinity;
  for (const point of points) {
    const name = data.periods[point.id];
    const x = (data.ordinals[point.id] - first + 0.5) / slots;
    const column = withVariables(element("div", { className: "period" }, estimate(point, name, question(point))), { x });
    if (x - lastLabelled > 0.075) {
      column.append(element("small", { ariaHidden: "true" }, name.replace("week of ", "")));
      lastLabelled = x;
    }
    marks.push(column);
  }
  return marks;
}

for (const section of document.querySelectorAll(".by-segment")) {
  const select = section.querySelector("select");
  if (!select) continue;
  select.onchange = () => drawSegments(section);
  drawSegments(section);
}

if (byId("followed")) {
  byId("followed").onchange = () => offerSegments(byId("within").value);
  byId("within").onchange = drawTime;
  offerSegments("all");
  for (const link of document.querySelectorAll("[data-follow]")) {
    link.onclick = () => {
      byId("followed").value = link.dataset.follow;
      offerSegments(link.dataset.within);
    };
  }
}
