/** Loads the solver. No control works until it is there. */

import { element } from "./views/dom";
import { showBox } from "./views/box";

function keepForOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  // Files of two builds must not meet, and a reload loses nothing.
  if (navigator.serviceWorker.controller) {
    navigator.serviceWorker.oncontrollerchange = (): void => location.reload();
  }
  navigator.serviceWorker.register("service-worker.js").catch(() => {
    // The page then needs the network, as any other does.
  });
}

try {
  await import("./main");
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
  element("loading").hidden = true;
} catch (failure) {
  const text = `check your connection, or try a newer browser\n${String(failure)}`;
  showBox("loading", { title: "The solver could not be loaded", text }, [
    { label: "Try again", press: (): void => location.reload() },
  ]);
}
keepForOffline();
