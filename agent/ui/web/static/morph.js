// Brings a region up to date in place, so that focus, half-filled forms and open panels survive.

export function morph(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(region, template.content);
}

function morphChildren(parent, wanted) {
  const ids = new Set([...wanted.children].map((child) => child.id));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let at = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    const old = counterpart(at, node);
    if (!old) {
      parent.insertBefore(node, at);
      continue;
    }
    // Whatever is skipped goes, since moving a node would take the focus from it.
    while (at !== old) at = remove(at);
    morphNode(old, node);
    at = old.nextSibling;
  }
  while (at) at = remove(at);
}

function counterpart(from, node) {
  if (!node.id) return from && !from.id && from.nodeName === node.nodeName ? from : null;
  for (let each = from; each; each = each.nextSibling) if (each.id === node.id) return each;
  return null;
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function morphNode(old, node) {
  if (!old.content && old.isEqualNode(node)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const { name } of [...old.attributes]) if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old.content ?? old, node.content ?? node);
}
