// A closed shadow root is hidden from selectors, but what moves in it is in the picture.
const closedRoots = new WeakMap<Element, ShadowRoot>();

export function watchShadowRoots(onRoot: (root: ShadowRoot) => void): void {
  function note(root: ShadowRoot | null): void {
    if (!root) return;
    if (root.mode === "closed") closedRoots.set(root.host, root);
    onRoot(root);
  }
  // oxlint-disable typescript/unbound-method
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, args: [ShadowRootInit]): ShadowRoot {
      const root = attach.apply(host, args);
      note(root);
      return root;
    },
  });
  // This is how a component gets at a root that came with the HTML.
  HTMLElement.prototype.attachInternals = new Proxy(HTMLElement.prototype.attachInternals, {
    apply(attach, host): ElementInternals {
      const internals = attach.call(host);
      note(internals.shadowRoot);
      return internals;
    },
  });
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** The document and every shadow root in it, open or closed. */
export function paintedRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const inner = shadowOf(element);
      if (inner) roots.push(inner);
    }
  }
  return roots;
}
