import { shakeDetector } from "./shake.js";

/** @typedef {"unknown" | "working" | "insecure" | "denied" | "absent"} MotionStatus */

const SILENCE_MS = 1500;

/**
 * Listens for shakes. Call the returned function inside a click, which iOS needs to ask permission.
 * @param {() => void} onShake
 * @param {(status: MotionStatus) => void} onStatus
 */
export function watchMotion(onShake, onStatus) {
  const detect = shakeDetector();
  let working = false;
  addEventListener("devicemotion", ({ accelerationIncludingGravity: a, timeStamp }) => {
    if (a?.x == null) return; // A laptop sends one event of nulls.
    if (!working) onStatus("working");
    working = true;
    if (detect(timeStamp, a.x, a.y ?? 0, a.z ?? 0)) onShake();
  });

  return async () => {
    if (!isSecureContext) return onStatus("insecure");
    const sensor = /** @type {{ requestPermission?(): Promise<string> } | undefined} */ (window.DeviceMotionEvent);
    const permission = await sensor?.requestPermission?.().catch(() => "denied");
    if (permission === "denied") onStatus("denied");
    else setTimeout(() => working || onStatus("absent"), SILENCE_MS);
  };
}
