/** This tab's history and storage. */

import type { Browser, Entry } from "../state/history";

const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

export const browser: Browser = {
  isReloaded: visit?.type === "reload",
  get ofTab() {
    return sessionStorage;
  },
  get ofBrowser() {
    return localStorage;
  },
  entry: () => history.state as Entry | null,
  hash: () => location.hash,
  go: (steps) => history.go(steps),
  write(way, entry, hash) {
    try {
      history[way](entry, "", location.pathname + location.search + hash);
      // Chromium and Firefox refuse without throwing.
      return this.entry()?.name === entry.name;
    } catch {
      return false;
    }
  },
};
