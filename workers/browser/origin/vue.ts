import type { Author, VueNode } from "../../common/authors.js";

const MAX_ANCESTORS = 8;

interface Component {
  __file?: string;
  __name?: string;
  name?: string;
}

interface VNode {
  type: string | symbol | Component;
  key?: unknown;
  props: Record<string, unknown> | null;
  children: unknown;
  /** The component whose template has this node, also where another one renders it in a slot. */
  ctx?: { type: Component; vnode: VNode } | null;
  el?: Element | null;
}

function vnodeOf(element: Element | null | undefined): VNode | undefined {
  return element ? (Reflect.get(element, "__vnode") as VNode | undefined) : undefined;
}

function namesOf({ __file: file, __name: inferred, name }: Component): string[] {
  return [inferred, name, file && /([^/\\]+)\.vue$/.exec(file)?.[1]].filter((each): each is string => Boolean(each));
}

function toNode({ type, props, children }: VNode): VueNode {
  const entries = Object.entries(props ?? {}).map(([name, value]): [string, string | null] => [
    name,
    typeof value === "string" ? value : null,
  ]);
  return {
    names: typeof type === "string" ? [type] : namesOf(type as Component),
    isComponent: typeof type !== "string",
    props: Object.fromEntries(entries),
    text: typeof children === "string" ? children : undefined,
  };
}

function childrenOf({ children }: VNode): Partial<VNode>[] {
  return Array.isArray(children) ? (children as Partial<VNode>[]) : [];
}

/** The compiler turns a long run of plain markup into one string, whose elements have no node of their own. */
function plainNode(element: Element): VNode | undefined {
  let holder = element.parentElement;
  while (holder && !vnodeOf(holder)) holder = holder.parentElement;
  const flatten = (node: Partial<VNode>): Partial<VNode>[] =>
    typeof node.type === "symbol" && Array.isArray(node.children) ? childrenOf(node as VNode).flatMap(flatten) : [node];
  const runs = childrenOf(vnodeOf(holder) ?? ({} as VNode))
    .flatMap(flatten)
    .filter(({ type }) => typeof type === "symbol" && type.description === "v-stc");
  if (new Set(runs.map(({ ctx }) => ctx)).size !== 1) return undefined;
  return {
    type: element.localName,
    props: Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value])),
    children: element.children.length === 0 ? element.textContent : [],
    ctx: runs[0]?.ctx,
    el: element,
  };
}

export function* vueAuthors(element: Element): Generator<Author> {
  for (let vnode = vnodeOf(element) ?? plainNode(element); vnode?.ctx; vnode = vnode.ctx.vnode) {
    const { ctx, props } = vnode;
    const nodes = [toNode(vnode)];
    for (let up = (vnode.el ?? element).parentElement; up && nodes.length <= MAX_ANCESTORS; up = up.parentElement) {
      const ancestor = vnodeOf(up);
      if (ancestor?.ctx === ctx) nodes.push(toNode(ancestor));
    }
    yield {
      component: namesOf(ctx.type)[0],
      classes: typeof props?.class === "string" ? props.class : undefined,
      // A rendered slot is a fragment whose key is the slot's name.
      isPassedOn: childrenOf(vnode).some(
        ({ key }) => typeof key === "string" && /^_\w+$/.test(key) && !key.endsWith("_fb"),
      ),
      vue: ctx.type.__file ? { file: ctx.type.__file, nodes } : undefined,
    };
  }
}
