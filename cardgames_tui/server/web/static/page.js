// The page: a terminal that fills the window, joined to the server.

import { Link } from "./link.js";
import { fit, openTerminal, partingText } from "./terminal.js";
import { followTouches } from "./touch.js";
import { Typing } from "./typing.js";

const RESIZE_MS = 100;
const RESET_TERMINAL = "\x1bc";
const PLAIN_TITLE = "cardgames"; // the game's way of giving the title back
const NARROWEST_UPRIGHT_PIXELS = 600; // a tablet is wide enough either way up

const byId = (id) => document.getElementById(id);
const show = (state) => (document.body.dataset.state = state);
const isTouchScreen = matchMedia("(pointer: coarse)").matches;
const ownTitle = document.title;

history.replaceState(null, "", location.pathname); // textual-serve's script obeys the query
export const terminal = openTerminal(byId("terminal"));

const link = new Link({
  query: () =>
    new URLSearchParams({
      columns: terminal.cols,
      lines: terminal.rows,
      path: decodeURIComponent(location.pathname),
    }),
  opened() {
    terminal.write(RESET_TERMINAL);
    link.tell("resize", terminal.cols, terminal.rows);
    show("playing");
    terminal.focus();
  },
  output: (bytes) => terminal.write(bytes),
  told(kind, value) {
    if (kind === "text_box") typing.follow(value);
    if (kind === "path") history.replaceState(null, "", value);
    if (kind === "guest") {
      fetch("/guest", { method: "POST", headers: { "Rejoin-Code": value }, keepalive: true });
    }
  },
  dropped() {
    typing.follow(null);
    show("reconnecting");
  },
  ended() {
    typing.follow(null);
    // An invitation is worth trying again, as when the room was full. Anything else starts afresh.
    if (location.pathname.startsWith("/play/")) history.replaceState(null, "", "/");
    terminal.write("", () => {
      byId("goodbye").textContent = partingText(terminal);
      show("over");
      byId("again").focus();
    });
  },
});
const typing = new Typing(byId("typing"), terminal, link);

function fitWindow() {
  if (typing.isOpen) return; // some phones shrink the window to make room for their keyboard
  const isUpright = innerHeight > innerWidth && innerWidth < NARROWEST_UPRIGHT_PIXELS;
  document.body.classList.toggle("upright", isTouchScreen && isUpright);
  fit(terminal);
}

let resizing;
function fitWindowSoon() {
  clearTimeout(resizing);
  resizing = setTimeout(fitWindow, RESIZE_MS);
}

// The terminal keeps the focus for a keyboard that is plugged in, without opening one on screen.
if (isTouchScreen) terminal.textarea.inputMode = "none";
terminal.onData((text) => link.type(text));
terminal.onResize(({ cols, rows }) => link.tell("resize", cols, rows));
terminal.onTitleChange((title) => (document.title = title === PLAIN_TITLE ? ownTitle : title));
// These are left to the browser: F5 reloads, and Ctrl+V pastes.
terminal.attachCustomKeyEventHandler(
  ({ key, ctrlKey }) => !(["F5", "F11", "F12"].includes(key) || (ctrlKey && key === "v")),
);
followTouches(terminal, (text) => link.type(text), (cell) => typing.takesTap(cell));
window.addEventListener("resize", fitWindowSoon);
byId("typing").addEventListener("focusout", fitWindowSoon);
byId("terminal").addEventListener("click", () => terminal.focus());
byId("again").addEventListener("click", () => {
  show("connecting");
  link.connect();
});

fitWindow();
link.connect();
