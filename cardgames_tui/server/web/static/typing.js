// On a touch screen, a real input is laid over the game's text box. It brings up the keyboard, is
// kept in sight above it, and works with every input method. The game gets the finished text.

import { grid } from "./terminal.js";

export class Typing {
  #form;
  #input;
  #terminal;
  #link;
  #box = null;

  constructor(form, terminal, link) {
    [this.#form, this.#terminal, this.#link] = [form, terminal, link];
    this.#input = form.querySelector("input");
    this.#input.addEventListener("blur", () => this.#finish());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#finish();
      link.type("\r");
    });
  }

  get isOpen() {
    return !this.#form.hidden;
  }

  // The server says where the text box is, or that there is none.
  follow(box) {
    this.#box = box;
    if (!box) this.#close();
  }

  // A phone opens its keyboard only for a focus that is given during the tap itself.
  takesTap({ x, y }) {
    const box = this.#box;
    this.#finish();
    if (!box || y !== box.y || x < box.x || x >= box.x + box.width) return false;
    const cells = grid(this.#terminal);
    this.#form.hidden = false;
    const middle = cells.top + (box.y + 0.5) * cells.height;
    Object.assign(this.#form.style, {
      left: `${cells.left + box.x * cells.width}px`,
      top: `${middle - this.#input.offsetHeight / 2}px`,
      width: `${box.width * cells.width}px`,
    });
    this.#input.value = box.text;
    this.#input.focus();
    this.#input.select();
    return true;
  }

  #finish() {
    if (!this.isOpen) return;
    this.#close();
    this.#link.tell("text", this.#input.value);
  }

  #close() {
    if (!this.isOpen) return;
    this.#form.hidden = true;
    this.#terminal.focus();
  }
}
