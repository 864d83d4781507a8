// Small helpers for finding, making and changing elements.
/** @import { State } from "./session/state.js" */

/**
 * The first element that matches. It throws if there is none.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The data that the server wrote into a `<script type="application/json">`.
 * @param {string} selector
 */
export function readJson(selector) {
  return JSON.parse(find(selector).textContent ?? "");
}

/**
 * Makes an element. Strings among the children stay text, and are never read as HTML.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * Sets an element's text, but only if it differs, which spares layout and screen readers.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets an attribute if it differs, or removes it if there is no value.
 * @param {Element} element
 * @param {string} name
 * @param {string | null | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Wraps a drawing function so that it runs only when one of its inputs is another value than last
 * time. Inputs are compared by identity, so an object among them must be replaced, not changed.
 * @template [T=State]
 * @param {(state: T) => unknown[]} inputsOf everything that `draw` depends on
 * @param {(state: T) => void} draw
 * @returns {(state: T) => void}
 */
export function whenChanged(inputsOf, draw) {
  /** @type {unknown[] | undefined} */
  let last;
  return (state) => {
    const inputs = inputsOf(state);
    if (last?.every((value, index) => value === inputs[index])) return;
    last = inputs;
    draw(state);
  };
}

/**
 * Puts an element out of reach of keys, pointers and screen readers, or back within it. Older
 * phones ignore the `inert` attribute, so this does by hand what that does.
 * @param {HTMLElement} element
 * @param {boolean} isInert
 */
export function setInert(element, isInert) {
  element.toggleAttribute("inert", isInert);
  element.style.pointerEvents = isInert ? "none" : "";
  setAttribute(element, "aria-hidden", isInert ? "true" : null);
  for (const control of findAll("a, button, input, select, summary", element)) {
    setAttribute(control, "tabindex", isInert ? "-1" : null);
  }
}

/**
 * Calls `handler` on a click of any control with this `data-action`.
 * @param {string} action
 * @param {() => void} handler
 */
export function onAction(action, handler) {
  for (const control of findAll(`[data-action="${action}"]`)) {
    control.addEventListener("click", handler);
  }
}
