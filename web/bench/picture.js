// Draws docs/web.png from the built page: node web/bench/picture.js

import { fileURLToPath } from "node:url";
import { launch } from "../test/browser.js";

const SCREEN = { width: 390, height: 720 };
/** Between the screens and around them, in their pixels. */
const MARGIN = 20;
const doc = (name) => fileURLToPath(new URL(`../../docs/${name}`, import.meta.url));

const { browser, address, close } = await launch();
const phone = { viewport: SCREEN, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const page = await browser.newPage({ ...phone, reducedMotion: "reduce" });
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const screens = [];

async function capture(steps) {
  for (let step = 0; step < steps; step++) await page.keyboard.press("ArrowRight");
  await page.evaluate(() => document.activeElement.blur());
  await page.evaluate(() => scrollTo(0, 0));
  screens.push((await page.screenshot({ animations: "disabled" })).toString("base64"));
}

await page.goto(address);
await page.locator("#choose-shot-file").setInputFiles(doc("screenshot.png"));
await page.locator("body.has-cut").waitFor();
await capture(0);
await press("Solve this board");
await page.getByText("shortest possible").first().waitFor();
await capture(3);
await page.emulateMedia({ colorScheme: "dark" });
await press("Learn");
await page.getByText("stages").first().waitFor();
await capture(2);

const viewport = { width: 3 * SCREEN.width + 4 * MARGIN, height: SCREEN.height + 2 * MARGIN };
const sheet = await browser.newPage({ viewport, deviceScaleFactor: 1.25 });
await sheet.setContent(
  `<style>
    body { display: flex; gap: ${MARGIN}px; margin: ${MARGIN}px; background: #566176 }
    img { width: ${SCREEN.width}px; border-radius: 16px }
  </style>` + screens.map((screen) => `<img src="data:image/png;base64,${screen}">`).join(""),
);
await sheet.screenshot({ path: doc("web.png") });
await close();
