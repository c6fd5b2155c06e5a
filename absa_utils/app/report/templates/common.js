const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent); // see payload.py
const number = (value) => value.toLocaleString("en");

// Strings among the children become text, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
