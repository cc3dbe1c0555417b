// The terminal: making one, and fitting it to the window.

const FONTS = 'Menlo, Consolas, "DejaVu Sans Mono", "Noto Sans Mono", monospace';
const SMALLEST = { columns: 80, lines: 24 };
const ROOMY = { columns: 120, lines: 40 }; // where the cards get larger, and a log appears
const LARGEST = { columns: 200, lines: 60 };
const SMALLEST_FONT = 4;
const COMFORTABLE_FONT = 14;

// textual-serve's script holds xterm.js but exports nothing, and its own terminal can neither
// change its font nor reconnect. So start it, and stop it once it has made one of each class that
// we need. The last of them is assigned to `unicode11Addon`. The package's version is pinned.
function xtermClasses() {
  const start = window.onload;
  window.onload = null;
  let classes;
  Object.defineProperty(Object.prototype, "unicode11Addon", {
    configurable: true,
    set(addon) {
      classes = {
        Terminal: this.terminal.constructor,
        CanvasAddon: this.canvasAddon.constructor,
        Unicode11Addon: addon.constructor,
      };
      throw classes;
    },
  });
  try {
    start();
  } catch (thrown) {
    if (thrown !== classes) throw thrown;
  } finally {
    delete Object.prototype.unicode11Addon;
  }
  return classes;
}

export function openTerminal(element) {
  const { Terminal, CanvasAddon, Unicode11Addon } = xtermClasses();
  const terminal = new Terminal({ allowProposedApi: true, fontFamily: FONTS, scrollback: 0 });
  terminal.loadAddon(new CanvasAddon()); // it draws half blocks itself, with no gap between lines
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.open(element);
  return terminal;
}

// Where the cells are in the window, and the size of one.
export function grid(terminal) {
  const box = terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
  const [width, height] = [box.width / terminal.cols, box.height / terminal.rows];
  return { left: box.left, top: box.top, width, height };
}

// Set the largest font with which the window holds that many cells, and say how many it holds.
function shrinkFontFor(terminal, wanted) {
  const { clientWidth, clientHeight } = terminal.element.parentElement;
  // No font's line is lower than its size, nor its letters narrower than half of that.
  let size = Math.floor(
    Math.min(clientHeight / wanted.lines, (2 * clientWidth) / wanted.columns),
  );
  for (; ; size -= size > COMFORTABLE_FONT ? 1 : 0.5) {
    terminal.options.fontSize = Math.max(size, SMALLEST_FONT);
    const cell = grid(terminal);
    const columns = Math.floor(clientWidth / cell.width);
    const lines = Math.floor(clientHeight / cell.height);
    if ((columns >= wanted.columns && lines >= wanted.lines) || size <= SMALLEST_FONT) {
      return { columns, lines };
    }
  }
}

export function fit(terminal) {
  let room = shrinkFontFor(terminal, ROOMY);
  if (terminal.options.fontSize < COMFORTABLE_FONT) room = shrinkFontFor(terminal, SMALLEST);
  const within = (side) => Math.max(SMALLEST[side], Math.min(room[side], LARGEST[side]));
  terminal.resize(within("columns"), within("lines"));
}

// What was printed after the game's own screen had closed.
export function partingText(terminal) {
  const buffer = terminal.buffer.normal;
  let text = "";
  for (let y = 0; y < buffer.length; y++) {
    const line = buffer.getLine(y);
    text += (line.isWrapped ? "" : "\n") + line.translateToString(true);
  }
  return text.trim();
}
