// Functions that run in the page, in any browser.

/** The tiles in reading order, by where they are drawn. */
export function drawnTiles() {
  const board = [...document.querySelectorAll(".board")].find((each) => each.clientWidth > 0);
  if (!board) return "";
  const [rows, cols] = ["--rows", "--cols"].map((name) =>
    Number(document.body.style.getPropertyValue(name)),
  );
  const [{ x, y }, side] = [board.getBoundingClientRect(), board.clientWidth / cols];
  const tiles = Array(rows * cols).fill(0);
  for (const each of board.children) {
    const box = each.getBoundingClientRect();
    const cell = cols * Math.round((box.y - y) / side) + Math.round((box.x - x) / side);
    tiles[cell] = (each.value ?? each.textContent) || 0;
  }
  return tiles.join(" ");
}

/**
 * Pastes a screenshot of a game with a 3x3 board: of numbers, or of the pieces of a picture.
 * With `by`, it is "drop"ped instead, or given back as a data "address" of this `type`.
 */
export async function pasteScreenshot({
  tiles,
  isPicture = false,
  by = "paste",
  type = "image/png",
}) {
  const [left, top, side] = [60, 200, 120];
  const canvas = (width, height) =>
    Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  const picture = canvas(3 * side, 3 * side);
  for (let ring = 24; ring > 0; ring--) {
    picture.fillStyle = `hsl(${ring * 47} 70% ${30 + ((ring * 13) % 45)}%)`;
    picture.beginPath();
    picture.ellipse(110 + 3 * ring, 150 - 2 * ring, 17 * ring, 14 * ring, 0.5, 0, 2 * Math.PI);
    picture.fill();
  }
  const screen = canvas(480, 800);
  screen.fillStyle = "#20242c";
  screen.fillRect(0, 0, 480, 800);
  Object.assign(screen, {
    font: "bold 56px sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  const corner = (cell) => [side * (cell % 3), side * Math.floor(cell / 3)];
  tiles.forEach((tile, cell) => {
    const [x, y] = [left + corner(cell)[0], top + corner(cell)[1]];
    if (tile === 0) return;
    if (isPicture) {
      return screen.drawImage(picture.canvas, ...corner(tile - 1), side, side, x, y, side, side);
    }
    screen.fillStyle = "#f0e6d2";
    screen.fillRect(x + 4, y + 4, side - 8, side - 8);
    screen.fillStyle = "#222";
    screen.fillText(tile, x + side / 2, y + side / 2);
  });
  if (by === "address") return screen.canvas.toDataURL(type, 1);
  const blob = await new Promise((resolve) => screen.canvas.toBlob(resolve));
  const data = new DataTransfer();
  data.items.add(new File([blob], "image.png", { type: "image/png" }));
  // Firefox empties the data of a ClipboardEvent that a script makes.
  const event = new Event(by, { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
}

export function pasteText(text) {
  const data = new DataTransfer();
  data.setData("text/plain", text);
  document.body.dispatchEvent(
    Object.assign(new Event("paste", { bubbles: true }), { clipboardData: data }),
  );
}

export function dropFile({ bytes, name, type }) {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(bytes)], name, { type }));
  document.body.dispatchEvent(
    Object.assign(new Event("drop", { bubbles: true }), { dataTransfer: data }),
  );
}
