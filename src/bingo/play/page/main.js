// The caller's screen: puts its parts together, and keeps it awake.

import { prepareClaims } from "./claim.js";
import { prepareControls } from "./controls.js";
import { part } from "./dom.js";
import { follow, isView, notify, setup, state, watch } from "./game.js";
import { prepareOptions } from "./options.js";
import { prepareResults } from "./results.js";
import { prepareScreen } from "./screen.js";
import { prepareSpeech } from "./speech.js";

/** A browser gives the lock up whenever the page is hidden. */
function stayAwake() {
  if (document.visibilityState === "visible") {
    navigator.wakeLock?.request("screen").catch(() => {
      part("awake").hidden = false;
    });
  }
}

document.title = part("title").textContent = setup.title;
document.body.classList.toggle("view", isView);
prepareScreen();
prepareClaims();
prepareResults();
prepareOptions();
prepareSpeech();
prepareControls();
watch((before) => {
  if (!isView && state.notice[0] !== before.notice[0]) {
    notify(state.notice[1], "news");
  }
});
part("awake").hidden = "wakeLock" in navigator;
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
follow();
