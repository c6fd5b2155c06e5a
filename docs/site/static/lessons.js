// A search result opens at the start of a section. Go on to the match itself, and unfold it.
const sought = new URLSearchParams(location.search).get("highlight"); // read now, before Sphinx removes it

addEventListener("load", () => {
  const section = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!sought || !section) return;
  const blocks = [...section.querySelectorAll("h1, h2, h3, h4, p, pre")];
  const block = blocks.find((each) => each.textContent.replace(/\s+/g, " ").includes(sought));
  block?.closest("details")?.setAttribute("open", "");
  block?.scrollIntoView({ block: "center", behavior: "instant" });
});

// On a narrow screen, a tap shows a picture at its full size, and another tap shrinks it again.
addEventListener("click", (event) => {
  const picture = event.target.closest("a.picture");
  if (picture && matchMedia("(max-width: 46em)").matches) {
    event.preventDefault();
    picture.classList.toggle("enlarged");
  }
});
