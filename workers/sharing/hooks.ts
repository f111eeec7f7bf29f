// A hook runs once for a load. What it has learnt of the window or the theme, or done to them, ties the load to its cell.
import { addDependence, BOTH_AXES, type Axis, type Dependence } from "../../src/protocol/sharing.js";
import type { ScenarioPage } from "../lifecycle/load-page.js";

export class HookWatch {
  readonly dependence: Dependence = {};
  #isOn = true;

  /** Gives the same page, with a context that tells what is read of it. */
  watch(opened: ScenarioPage): ScenarioPage {
    const { scenario, hookContext } = opened;
    const { page, context, viewport, theme } = hookContext;
    // Its locators may wait for, or press, what only some cells show, and nothing tells of that.
    if (scenario.afterNavigate) this.#note(BOTH_AXES, "It has an afterNavigate hook.");
    if (!scenario.beforeNavigate && !scenario.assert) return opened;
    this.#watchCalls(page, "viewportSize", ["size"]);
    this.#watchCalls(page, "setViewportSize", ["size"]);
    this.#watchCalls(page, "emulateMedia", BOTH_AXES);
    this.#watchCalls(context, "newCDPSession", BOTH_AXES);
    const watched = Object.defineProperties(
      { ...hookContext },
      {
        viewport: { get: () => (this.#note(["size"], "Its beforeNavigate hook reads the viewport."), viewport) },
        theme: { get: () => (this.#note(["theme"], "Its beforeNavigate hook reads the theme."), theme) },
      },
    );
    return { ...opened, loadContext: watched };
  }

  /** Our own calls are not a hook's. */
  setOn(isOn: boolean): void {
    this.#isOn = isOn;
  }

  #note(axes: Axis[], reason: string): void {
    addDependence(this.dependence, axes, reason);
  }

  #watchCalls(owner: object, name: string, axes: Axis[]): void {
    const method = Reflect.get(owner, name) as (...values: unknown[]) => unknown;
    Reflect.set(owner, name, (...values: unknown[]): unknown => {
      if (this.#isOn) this.#note(axes, `A hook calls ${name}().`);
      return method.apply(owner, values);
    });
  }
}
